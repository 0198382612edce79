/* A profile in Callgrind's format, which KCachegrind and callgrind_annotate read. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/launch/run_description.h"
#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/profile_findings.h"
#include "cli/profiling/views/profile_report.h"
#include "cli/support/basics.h"

#define UNKNOWN "???"
/*
 * Both readers take a called function's inclusive cost from its callers alone. This one therefore
 * calls the copies that were not inlined, of each function that also was.
 */
#define OTHER_CALLERS "(callers that did not inline)"

enum {
    MAX_COLUMNS = MAX_PROFILED_EVENTS + FLOP_PRECISIONS * FLOP_WIDTHS,
    COLUMN_NAME_SIZE = 64,
    ROOM_FOR_SUFFIX = 4
};

/* One of the profile's events, or one kind of flops. */
struct cost_column {
    char name[COLUMN_NAME_SIZE];
    bool is_flops;
    size_t event;
    enum flop_precision precision;
    enum flop_width width;
    uint64_t total;
};

struct writer {
    FILE *stream;
    const struct code_profile *profile;
    struct cost_column columns[MAX_COLUMNS];
    size_t column_count;
    /* The format numbers each name, and spells it out only the first time. */
    json_t *objects, *files, *functions;
    const char *file; /* to which the next line belongs */
    bool lacks_memory;
};

static bool is_taken(const struct writer *writer, const char *name)
{
    for (size_t i = 0; i < writer->column_count; i++)
        if (strcmp(writer->columns[i].name, name) == 0)
            return true;
    return false;
}

/* A name is a letter, and then letters, digits and underscores. */
static void add_column(struct writer *writer, struct cost_column column, const char *name)
{
    size_t length = isalpha((unsigned char)*name) ? 0 : (size_t)sprintf(column.name, "e");
    for (; *name && length < COLUMN_NAME_SIZE - ROOM_FOR_SUFFIX; name++)
        column.name[length++] = isalnum((unsigned char)*name) ? *name : '_';
    for (unsigned char copy = 2; is_taken(writer, column.name); copy++)
        snprintf(column.name + length, COLUMN_NAME_SIZE - length, "_%u", copy);
    writer->columns[writer->column_count++] = column;
}

/* The format has no negative costs, which an event that subtracts can have at a line. */
static uint64_t value_in(const struct cost_column *column, const struct code_cost *cost)
{
    const int64_t value = column->is_flops ? cost->flops[column->precision][column->width]
                                           : cost->values[column->event];
    return value < 0 ? 0 : (uint64_t)value;
}

static void choose_columns(struct writer *writer)
{
    const struct code_profile *profile = writer->profile;
    for (size_t event = 0; event < profile->counts->event_count; event++)
        if (!profile->counts->events[event].cause)
            add_column(writer, (struct cost_column){.event = event},
                       profile->counts->events[event].name);
    /* The format wants one. A line of the header says why it has no counts. */
    if (writer->column_count == 0)
        add_column(writer, (struct cost_column){0}, "none");
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++) {
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++) {
            char name[COLUMN_NAME_SIZE];
            snprintf(name, sizeof name, "flops_%s_%s", precision_names[precision],
                     width_names[width]);
            if (profile->total.flops[precision][width])
                add_column(
                    writer,
                    (struct cost_column){.is_flops = true, .precision = precision, .width = width},
                    name);
        }
    }
    for (size_t i = 0; i < profile->function_count; i++)
        for (size_t line = 0; line < profile->functions[i].line_count; line++)
            for (size_t column = 0; column < writer->column_count; column++)
                writer->columns[column].total +=
                    value_in(&writer->columns[column], &profile->functions[i].lines[line].cost);
}

static void write_meaning(struct writer *writer, const struct cost_column *column)
{
    if (column->is_flops) {
        fprintf(writer->stream, "Flops, %s, %s (%s)\n", precision_names[column->precision],
                width_words[column->width], count_label_name(COUNT_SIMULATED));
        return;
    }
    const struct profiled_event *event = &writer->profile->counts->events[column->event];
    display_text(writer->stream, event->name);
    fputs(*event->descriptor.unit ? " in " : "", writer->stream);
    display_text(writer->stream, event->descriptor.unit);
    fprintf(writer->stream, " (%s)\n",
            event->cause ? "not counted" : count_label_name(event->label));
}

static bool write_description(void *stream, const char *word, const char *text)
{
    fprintf(stream, "desc: %s: ", word);
    display_text(stream, text);
    fputc('\n', stream);
    return true;
}

static void write_totals(struct writer *writer, const char *key)
{
    fputs(key, writer->stream);
    for (size_t i = 0; i < writer->column_count; i++)
        fprintf(writer->stream, " %" PRIu64, writer->columns[i].total);
    fputc('\n', writer->stream);
}

static bool write_descriptions(struct writer *writer, const struct inlining *inlining)
{
    const struct address_counts *counts = writer->profile->counts;
    const struct remark_sink sink = {write_description, writer->stream};
    /* callgrind_annotate shows no long names, and so would not show the labels. */
    for (size_t i = 0; i < writer->column_count; i++) {
        fprintf(writer->stream, "desc: %s: ", writer->columns[i].name);
        write_meaning(writer, &writer->columns[i]);
    }
    for (size_t i = 0; i < counts->event_count; i++)
        if (counts->events[i].cause &&
            !remark(sink, "Uncounted", "%s: %s", counts->events[i].name, counts->events[i].cause))
            return false;
    if (inlining->count)
        write_description(
            writer->stream, "Calls",
            "Only inlining is known. A call's count is the number of inlined copies.");
    if (papillon_pmu_warning())
        write_description(writer->stream, "Warning", papillon_pmu_warning());
    return remark_on_profile_warnings(sink, writer->profile);
}

static bool write_header(struct writer *writer, const struct profile_report *report,
                         const struct inlining *inlining)
{
    FILE *stream = writer->stream;
    fprintf(stream,
            "# callgrind format\nversion: 1\ncreator: Papillon %s\ncmd:", papillon_version());
    run_print_command(stream, report->command, report->launch);
    fputc('\n', stream);
    if (!write_descriptions(writer, inlining))
        return false;
    fputs("positions: line\n", stream);
    for (size_t i = 0; i < writer->column_count; i++) {
        fprintf(stream, "event: %s : ", writer->columns[i].name);
        write_meaning(writer, &writer->columns[i]);
    }
    /* For callgrind_annotate, this line ends the header. */
    fputs("events:", stream);
    for (size_t i = 0; i < writer->column_count; i++)
        fprintf(stream, " %s", writer->columns[i].name);
    fputc('\n', stream);
    write_totals(writer, "summary:");
    return true;
}

/* After its number, a name may begin with anything but a blank. */
static void write_name(struct writer *writer, const char *key, json_t *numbers, const char *name)
{
    name = name ? name + strspn(name, " ") : "";
    name = *name ? name : UNKNOWN;
    const json_t *known = json_object_get(numbers, name);
    const json_int_t number =
        known ? json_integer_value(known) : (json_int_t)json_object_size(numbers) + 1;
    fprintf(writer->stream, "%s=(%" JSON_INTEGER_FORMAT ")", key, number);
    if (!known) {
        writer->lacks_memory |= json_object_set_new_nocheck(numbers, name, json_integer(number));
        fputc(' ', writer->stream);
        display_text(writer->stream, name);
    }
    fputc('\n', writer->stream);
}

static bool is_same_file(const char *one, const char *other)
{
    return one == other || (one && other && strcmp(one, other) == 0);
}

static void enter_file(struct writer *writer, const char *home, const char *file)
{
    if (!is_same_file(file, writer->file))
        write_name(writer, is_same_file(file, home) ? "fe" : "fi", writer->files, file);
    writer->file = file;
}

static void write_costs(struct writer *writer, uint32_t line, const struct code_cost *cost)
{
    size_t count = writer->column_count;
    while (count > 1 && value_in(&writer->columns[count - 1], cost) == 0)
        count--;
    fprintf(writer->stream, "%" PRIu32, line);
    for (size_t i = 0; i < count; i++)
        fprintf(writer->stream, " %" PRIu64, value_in(&writer->columns[i], cost));
    fputc('\n', writer->stream);
}

static const char *path_of_object(const struct code_profile *profile, uint32_t object)
{
    const char *path = profile->counts->objects[object].path;
    return *path ? path : profile->objects[object].name;
}

/*
 * The callee's file is named only where it must be. callgrind_annotate shortens every path but
 * that one, and so can take it for another file.
 */
static void write_call(struct writer *writer, const struct inlined_call *call)
{
    const struct code_function *callee = &writer->profile->functions[call->callee];
    if (!is_same_file(callee->file, writer->file))
        write_name(writer, "cfi", writer->files, callee->file);
    write_name(writer, "cfn", writer->functions, callee->name);
    fprintf(writer->stream, "calls=%" PRIu32 " %" PRIu32 "\n", call->copies, callee->line);
    write_costs(writer, call->line, &call->cost);
}

static void begin_function(struct writer *writer, const char *object, const char *file,
                           const char *name)
{
    fputc('\n', writer->stream);
    write_name(writer, "ob", writer->objects, object);
    write_name(writer, "fl", writer->files, file);
    write_name(writer, "fn", writer->functions, name);
    writer->file = file;
}

static int compare_callers(const void *left, const void *right)
{
    const struct inlined_call *one = left, *other = right;
    if (one->caller != other->caller)
        return one->caller < other->caller ? -1 : 1;
    if (one->line != other->line)
        return one->line < other->line ? -1 : 1;
    return (one->callee > other->callee) - (one->callee < other->callee);
}

/* It reorders the calls. */
static void write_functions(struct writer *writer, struct inlining *inlining)
{
    const struct code_profile *profile = writer->profile;
    qsort(inlining->calls, inlining->count, sizeof *inlining->calls, compare_callers);
    const struct inlined_call *call = inlining->calls, *end = call + inlining->count;
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        begin_function(writer, path_of_object(profile, function->object), function->file,
                       function->name);
        for (const struct code_line *line = function->lines;
             line < function->lines + function->line_count; line++) {
            enter_file(writer, function->file, line->file ? line->file : function->file);
            write_costs(writer, line->file ? line->number : 0, &line->cost);
        }
        for (; call < end && call->caller == i; call++) {
            enter_file(writer, function->file, call->file ? call->file : function->file);
            write_call(writer, call);
        }
    }
    for (; call < end; call++) {
        const struct code_function *callee = &profile->functions[call->callee];
        begin_function(writer, path_of_object(profile, callee->object), callee->file,
                       OTHER_CALLERS);
        write_call(writer, call);
    }
    /* The format wants a body. */
    if (profile->function_count == 0) {
        begin_function(writer, NULL, NULL, NULL);
        write_costs(writer, 0, &profile->total);
    }
}

bool profile_write_callgrind(FILE *stream, const struct profile_report *report)
{
    struct writer writer = {.stream = stream,
                            .profile = report->profile,
                            .objects = json_object(),
                            .files = json_object(),
                            .functions = json_object()};
    choose_columns(&writer);
    struct inlining inlining;
    const bool has_begun =
        inlining_find(&inlining, report->profile) && write_header(&writer, report, &inlining);
    if (has_begun) {
        write_functions(&writer, &inlining);
        write_totals(&writer, "\ntotals:");
    }
    inlining_free(&inlining);
    json_decref(writer.objects);
    json_decref(writer.files);
    json_decref(writer.functions);
    return has_begun && (!writer.lacks_memory || REFUSE_NO_MEMORY());
}
