#include "cli/profiling/views/function_json.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/views/costs.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"

#define COSTLY_LINE_SHARE 0.001

static void write_raw(struct function_writer *writer, const char *text)
{
    fputs_unlocked(text, writer->stream);
}

static void write_digits(struct function_writer *writer, uint64_t number, unsigned base)
{
    char digits[sizeof "18446744073709551615"];
    char *first = digits + sizeof digits - 1;
    *first = '\0';
    do
        *--first = "0123456789abcdef"[number % base];
    while (number /= base);
    write_raw(writer, first);
}

static void write_number(struct function_writer *writer, int64_t number)
{
    if (number < 0)
        write_raw(writer, "-");
    write_digits(writer, number < 0 ? -(uint64_t)number : (uint64_t)number, 10);
}

static bool needs_no_escape(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\')
            return false;
    return true;
}

static void write_string(struct function_writer *writer, const char *text)
{
    if (!text || !needs_no_escape(text)) {
        writer->lacks_memory |= !dump_json(writer->stream, text_as_json(text), JSON_ENCODE_ANY);
        return;
    }
    putc_unlocked('"', writer->stream);
    write_raw(writer, text);
    putc_unlocked('"', writer->stream);
}

static void write_values(struct function_writer *writer, const int64_t *values)
{
    const struct address_counts *counts = writer->profile->counts;
    const char *separator = "";
    write_raw(writer, "{");
    for (size_t event = 0; event < counts->event_count; event++) {
        if (counts->events[event].cause)
            continue;
        write_raw(writer, separator);
        write_string(writer, counts->events[event].name);
        write_raw(writer, ": ");
        write_number(writer, values[event]);
        separator = ", ";
    }
    write_raw(writer, "}");
}

void write_flops_json(struct function_writer *writer, const struct code_cost *cost)
{
    if (!writer->profile->counts->is_simulated) {
        write_raw(writer, "null");
        return;
    }
    const char *separator = "";
    write_raw(writer, "{");
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++) {
        bool has_any = false;
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++) {
            if (!cost->flops[precision][width])
                continue;
            if (!has_any)
                fprintf(writer->stream, "%s\"%s\": {", separator, precision_names[precision]);
            fprintf(writer->stream, "%s\"%s\": ", has_any ? ", " : "", width_names[width]);
            write_number(writer, cost->flops[precision][width]);
            has_any = true;
            separator = ", ";
        }
        if (has_any)
            write_raw(writer, "}");
    }
    write_raw(writer, "}");
}

static void write_place(struct function_writer *writer, const char *file, uint32_t line)
{
    write_raw(writer, "\"file\": ");
    write_string(writer, file);
    write_raw(writer, ", \"line\": ");
    if (file && line)
        write_number(writer, line);
    else
        write_raw(writer, "null");
}

static void write_cost(struct function_writer *writer, const struct code_cost *cost)
{
    write_raw(writer, ", \"values\": ");
    write_values(writer, cost->values);
    write_raw(writer, ", \"flops\": ");
    write_flops_json(writer, cost);
}

/* A function's lines, while they are being written. */
struct listing {
    struct function_writer *writer;
    const struct code_function *function;
    bool has_entry;
};

static bool is_same_file(const struct code_line *one, const struct code_line *other)
{
    return one->file && other->file && strcmp(one->file, other->file) == 0;
}

static bool is_costly(const struct listing *listing, const struct code_line *line)
{
    return largest_share(listing->writer->profile, &line->cost) >= COSTLY_LINE_SHARE;
}

/* Whether a costly line lies within the context's reach of this number, in the line's file. */
static bool is_near_costly(const struct listing *listing, size_t index, uint32_t number)
{
    const struct code_line *lines = listing->function->lines;
    const size_t reach = listing->writer->context_lines;
    for (size_t i = index > reach ? index - reach : 0;
         i <= index + reach && i < listing->function->line_count; i++)
        if ((size_t)llabs((int64_t)lines[i].number - number) <= reach &&
            is_costly(listing, &lines[i]) && is_same_file(&lines[i], &lines[index]))
            return true;
    return false;
}

static bool read_text(char text[SOURCE_LINE_SIZE], struct listing *listing, size_t index,
                      uint32_t number)
{
    struct function_writer *writer = listing->writer;
    return is_near_costly(listing, index, number) &&
           source_line(text, &writer->sources,
                       &writer->profile->counts->objects[listing->function->object],
                       listing->function->lines[index].file, number);
}

static void write_entry(struct listing *listing, const struct code_line *line, bool has_code,
                        const char *text)
{
    struct function_writer *writer = listing->writer;
    write_raw(writer, listing->has_entry ? ",\n      {" : "\n      {");
    listing->has_entry = true;
    write_place(writer, line->file, line->number);
    write_raw(writer, has_code ? ", \"address\": \"0x" : ", \"address\": null");
    if (has_code) {
        write_digits(writer, line->address, 16);
        write_raw(writer, "\"");
    }
    write_cost(writer, &line->cost);
    if (text) {
        write_raw(writer, ", \"text\": ");
        write_string(writer, text);
    }
    write_raw(writer, "}");
}

/* Writes lines that cost nothing, from the first to before the end, in the file of a listed one. */
static void write_context(struct listing *listing, size_t index, int64_t first, int64_t end)
{
    static int64_t nothing[MAX_PROFILED_EVENTS];
    char text[SOURCE_LINE_SIZE];
    for (int64_t number = first < 1 ? 1 : first; number < end && number <= UINT32_MAX; number++)
        if (read_text(text, listing, index, (uint32_t)number))
            write_entry(listing,
                        &(struct code_line){.file = listing->function->lines[index].file,
                                            .number = (uint32_t)number,
                                            .cost.values = nothing},
                        false, text);
}

static void write_line(struct listing *listing, size_t index)
{
    struct function_writer *writer = listing->writer;
    const struct code_line *line = &listing->function->lines[index];
    const int64_t reach = writer->context_lines;
    int64_t first = line->number - reach, end = line->number + reach + 1;
    if (reach && index > 0 && is_same_file(line - 1, line) && first <= line[-1].number + reach)
        first = line[-1].number + reach + 1;
    if (reach && index + 1 < listing->function->line_count && is_same_file(line, line + 1) &&
        end > line[1].number)
        end = line[1].number;

    write_context(listing, index, first, line->number);
    char text[SOURCE_LINE_SIZE];
    const bool has_text = read_text(text, listing, index, line->number);
    const double least = line->file ? writer->least_line_share : writer->least_address_share;
    if (has_text || least == 0 || largest_share(writer->profile, &line->cost) >= least)
        write_entry(listing, line, true, has_text ? text : NULL);
    else if (line->file)
        writer->omitted_lines++;
    write_context(listing, index, line->number + INT64_C(1), end);
}

static void write_callers(struct function_writer *writer, size_t function)
{
    const size_t *first_call = &writer->inlining->first_call[function];
    const size_t calls = first_call[1] - first_call[0];
    const size_t room = calls < writer->most_callers ? calls : writer->most_callers;
    if (!RESERVE(writer->callers, writer->caller_capacity, room)) {
        writer->lacks_memory = true;
        return;
    }
    const size_t count = inlining_list_callers(writer->inlining, function, writer->callers, room);
    for (size_t i = 0; i < count; i++) {
        write_raw(writer, i ? ", " : "");
        write_string(writer, writer->profile->functions[writer->callers[i]].name);
    }
}

static bool has_any(const struct code_profile *profile, const struct code_cost *cost)
{
    for (size_t event = 0; cost->values && event < profile->counts->event_count; event++)
        if (cost->values[event])
            return true;
    return false;
}

void write_function_json(struct function_writer *writer, size_t index)
{
    const struct code_function *function = &writer->profile->functions[index];
    write_raw(writer, "{\"name\": ");
    write_string(writer, function->name);
    write_raw(writer, ", \"signature\": ");
    write_string(writer, function->signature);
    write_raw(writer, ", \"object\": ");
    write_string(writer, writer->profile->objects[function->object].name);
    write_raw(writer,
              function->has_symbol ? ", \"has_symbol\": true, " : ", \"has_symbol\": false, ");
    write_place(writer, function->file, function->line);
    write_cost(writer, &function->own);
    write_raw(writer, ", \"with_inlined\": ");
    write_values(writer, function->with_inlined.values);
    write_raw(writer, ", \"parallel\": ");
    if (has_any(writer->profile, &function->parallel))
        write_values(writer, function->parallel.values);
    else
        write_raw(writer, "null");
    write_raw(writer, ", \"inlined_into\": [");
    write_callers(writer, index);
    write_raw(writer, "], \"lines\": [");
    struct listing listing = {.writer = writer, .function = function};
    for (size_t i = 0; i < function->line_count; i++)
        write_line(&listing, i);
    write_raw(writer, "]}");
}

bool function_writer_finish(struct function_writer *writer)
{
    source_files_free(&writer->sources);
    free(writer->callers);
    return !writer->lacks_memory || REFUSE_NO_MEMORY();
}
