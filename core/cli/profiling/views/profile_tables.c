#include "cli/profiling/views/profile_tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/views/cost_table.h"
#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/names.h"
#include "cli/profiling/views/source_text.h"
#include "cli/support/basics.h"
#include "system/launcher.h"

enum { USUAL_FUNCTIONS = 12, FUNCTIONS_WITH_LINES = 5, LINES_OF_FUNCTION = 4 };
enum { USUAL_OBJECTS = 6, USUAL_PROCESSES = 8, NOTE_SIZE = 1024 };
/* A row needs the first share in the leading event and a high rank, or the second in any event. */
#define SLIGHT_SHARE 0.002
#define LARGE_SHARE 0.05
/* With this one, a function gets its lines even in a system's library or without a symbol. */
#define DOMINANT_SHARE 0.15
#define SHARE_FOR_LINES 0.02
#define SHARE_OF_LINE 0.01

/* The sum of the rows that a table leaves out. */
struct rest {
    size_t count;
    int64_t values[MAX_PROFILED_EVENTS];
    struct code_cost cost;
};

static void leave_out(struct rest *rest, const struct code_profile *profile,
                      const struct code_cost *cost)
{
    rest->cost.values = rest->values;
    rest->count += largest_share(profile, cost) > 0;
    add_cost(&rest->cost, cost, profile);
}

static bool print_with_rest(FILE *stream, struct cost_table *table, const struct rest *rest,
                            const char *one, const char *many)
{
    char phrase[PHRASE_SIZE], name[PHRASE_SIZE + 2];
    snprintf(name, sizeof name, "(%s)", format_counted(phrase, rest->count, one, many));
    if (rest->count && table->row_count >= table->least_rows)
        cost_table_add(table, (struct cost_row){.cost = rest->cost, .name = name});
    return cost_table_print(table, stream);
}

static bool deserves_row(const struct code_profile *profile, const struct code_cost *cost,
                         size_t rank, size_t usual_count)
{
    return (rank < usual_count && leading_share(profile, cost) >= SLIGHT_SHARE) ||
           largest_share(profile, cost) >= LARGE_SHARE;
}

static bool is_shown(const struct code_profile *profile, size_t index, size_t top)
{
    const struct code_function *function = &profile->functions[index];
    return top ? index < top
               : index == 0 || deserves_row(profile, &function->own, index, USUAL_FUNCTIONS) ||
                     leading_share(profile, &function->with_inlined) >= DOMINANT_SHARE;
}

static void add_to_note(char note[NOTE_SIZE], const char *first, const char *second,
                        const char *third)
{
    const size_t used = strlen(note);
    snprintf(note + used, NOTE_SIZE - used, "%s%s%.400s%s", used ? "; " : "(", first, second,
             third);
}

static const char *describe_function(char note[NOTE_SIZE], const struct code_profile *profile,
                                     const struct inlining *inlining, size_t index)
{
    const struct code_function *function = &profile->functions[index];
    char share[NUMBER_TEXT_SIZE], caller[BRIEF_NAME_SIZE];
    uint32_t callers[2];
    const size_t caller_count = inlining_list_callers(inlining, index, callers, 2);
    *note = '\0';
    if (caller_count)
        add_to_note(note,
                    inlining_is_partial(inlining, index) ? "partly inlined into " : "inlined into ",
                    format_brief_name(caller, profile->functions[callers[0]].name),
                    caller_count > 1 ? " and others" : "");
    const double whole = leading_share(profile, &function->with_inlined);
    if (whole - leading_share(profile, &function->own) >= LARGE_SHARE)
        add_to_note(note, "", format_percent(share, whole), " with inlined code");
    const double parallel =
        function->parallel.values ? leading_share(profile, &function->parallel) : 0;
    if (parallel > 0 && whole - parallel < SHARE_OF_LINE)
        add_to_note(note, "OpenMP", "", "");
    else if (parallel > 0)
        add_to_note(note, "", format_percent(share, parallel), " in OpenMP");
    if (*note)
        snprintf(note + strlen(note), NOTE_SIZE - strlen(note), ")");
    return note;
}

bool print_function_table(FILE *stream, const struct code_profile *profile,
                          const struct inlining *inlining, size_t top)
{
    struct cost_table table = {.profile = profile,
                               .title = "Functions",
                               .label_heading = "Object",
                               .name_heading = "Function",
                               .has_bar = true};
    struct rest rest = {0};
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        char note[NOTE_SIZE];
        if (is_shown(profile, i, top))
            cost_table_add(&table,
                           (struct cost_row){function->own, profile->objects[function->object].name,
                                             function->name,
                                             describe_function(note, profile, inlining, i)});
        else
            leave_out(&rest, profile, &function->own);
    }
    return print_with_rest(stream, &table, &rest, "other function", "other functions");
}

/* The share that a line needs to be among the function's few costliest. */
static double least_line_share(const struct code_profile *profile,
                               const struct code_function *function)
{
    double largest[LINES_OF_FUNCTION] = {0};
    for (size_t i = 0; i < function->line_count; i++) {
        double share = largest_share(profile, &function->lines[i].cost);
        for (size_t place = 0; place < LINES_OF_FUNCTION; place++) {
            const double lesser = share < largest[place] ? share : largest[place];
            largest[place] = share < largest[place] ? largest[place] : share;
            share = lesser;
        }
    }
    const double least = largest[0] < SHARE_OF_LINE ? largest[0] : SHARE_OF_LINE;
    return largest[LINES_OF_FUNCTION - 1] > least ? largest[LINES_OF_FUNCTION - 1] : least;
}

static void add_lines(struct cost_table *table, struct source_files *sources,
                      const struct code_function *function)
{
    const struct code_profile *profile = table->profile;
    const double least = least_line_share(profile, function);
    cost_table_add(table, (struct cost_row){.name = function->name});
    for (size_t i = 0, shown = 0; i < function->line_count && shown < 2 * (size_t)LINES_OF_FUNCTION;
         i++) {
        const struct code_line *line = &function->lines[i];
        if (largest_share(profile, &line->cost) < least)
            continue;
        char place[sizeof "  " + PLACE_TEXT_SIZE] = "  ", text[SOURCE_LINE_SIZE] = "";
        format_line(place + strlen(place), line);
        source_line(text, sources, &profile->counts->objects[function->object], line->file,
                    line->number);
        cost_table_add(table, (struct cost_row){.cost = line->cost,
                                                .label = place,
                                                .name = text + strspn(text, " ")});
        shown++;
    }
}

bool print_line_table(FILE *stream, const struct code_profile *profile, size_t top)
{
    struct cost_table table = {.profile = profile,
                               .title = "Costliest lines",
                               .label_heading = "",
                               .name_heading = "",
                               .is_listing = true};
    struct source_files sources = {0};
    for (size_t i = 0, shown = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        const bool has_lines = has_source_lines(function);
        const bool is_users =
            has_lines && is_users_object(&profile->counts->objects[function->object]);
        const double needed =
            is_users && shown < FUNCTIONS_WITH_LINES ? SHARE_FOR_LINES : DOMINANT_SHARE;
        /* An address adds little to a symbol, but is all that a stripped program has. */
        if (!is_shown(profile, i, top) || largest_share(profile, &function->own) < needed ||
            (function->has_symbol && !has_lines))
            continue;
        add_lines(&table, &sources, function);
        shown++;
    }
    source_files_free(&sources);
    return cost_table_print(&table, stream);
}

static int compare_flops(const void *left, const void *right)
{
    const struct code_function *one = *(const struct code_function *const *)left;
    const struct code_function *other = *(const struct code_function *const *)right;
    const int64_t first = flops_in_all(&one->own), second = flops_in_all(&other->own);
    return first != second ? (first < second) - (first > second) : (one > other) - (one < other);
}

bool print_flop_table(FILE *stream, const struct code_profile *profile, size_t top)
{
    const struct code_function **order = calloc(profile->function_count + 1, sizeof(void *));
    if (!order)
        return REFUSE_NO_MEMORY();
    size_t count = 0;
    for (size_t i = 0; i < profile->function_count; i++)
        if (flops_in_all(&profile->functions[i].own))
            order[count++] = &profile->functions[i];
    qsort(order, count, sizeof(void *), compare_flops);

    struct cost_table table = {.profile = profile,
                               .title = "Flops by precision and vector width",
                               .name_heading = "Function",
                               .shows_flops = true};
    struct rest rest = {0};
    for (size_t i = 0; i < count; i++) {
        const struct code_cost *cost = &order[i]->own;
        if (top ? i < top
                : i < USUAL_FUNCTIONS &&
                      share_of_flops(profile, flops_in_all(cost)) >= SLIGHT_SHARE)
            cost_table_add(&table, (struct cost_row){.cost = *cost, .name = order[i]->name});
        else
            leave_out(&rest, profile, cost);
    }
    free(order);
    return print_with_rest(stream, &table, &rest, "other function", "other functions");
}

static const char *describe_object(const struct code_profile *profile, uint32_t index)
{
    const struct named_object *object = &profile->objects[index];
    const struct code_object *code = &profile->counts->objects[index];
    if (object->problem)
        return "(not read in full)";
    if (code->kind == OBJECT_FILE && !object->has_symbols)
        return "(stripped)";
    return is_users_object(code) && !object->has_lines && !object->has_unread_lines
               ? "(no source lines)"
               : NULL;
}

bool print_object_table(FILE *stream, const struct code_profile *profile)
{
    uint32_t *order = objects_by_cost(profile);
    if (!order)
        return false;
    struct cost_table table = {.profile = profile,
                               .title = "Programs and libraries",
                               .name_heading = "Object",
                               .has_bar = true,
                               .least_rows = 2};
    struct rest rest = {0};
    for (size_t i = 0; i < profile->counts->object_count; i++) {
        const struct named_object *object = &profile->objects[order[i]];
        if (deserves_row(profile, &object->cost, i, USUAL_OBJECTS))
            cost_table_add(&table, (struct cost_row){.cost = object->cost,
                                                     .name = object->name,
                                                     .note = describe_object(profile, order[i])});
        else
            leave_out(&rest, profile, &object->cost);
    }
    free(order);
    return print_with_rest(stream, &table, &rest, "other object", "other objects");
}

static void add_process(struct cost_table *table, const struct profiled_process *process,
                        const struct code_cost *cost)
{
    char rank[NUMBER_TEXT_SIZE] = "", threads[PHRASE_SIZE], note[NOTE_SIZE];
    if (process->rank != NO_RANK) {
        snprintf(rank, sizeof rank, "%" PRId32, process->rank);
        table->label_heading = "Rank";
    }
    snprintf(note, sizeof note, "(pid %" PRId32 "%s%s)", process->pid,
             process->thread_count > 1 ? ", " : "",
             process->thread_count > 1
                 ? format_counted(threads, process->thread_count, "thread", "threads")
                 : "");
    cost_table_add(table, (struct cost_row){*cost, rank, process->name, note});
}

bool print_process_table(FILE *stream, const struct code_profile *profile)
{
    uint32_t *order = processes_by_cost(profile);
    if (!order)
        return false;
    struct cost_table table = {.profile = profile,
                               .title = "Processes",
                               .name_heading = "Program",
                               .has_bar = true,
                               .least_rows = 2};
    struct rest rest = {0};
    for (size_t i = 0; i < profile->counts->process_count; i++) {
        struct profiled_process *process = &profile->counts->processes[order[i]];
        const struct code_cost cost = {.values = process->values};
        /* Among a thousand ranks, even the costliest has a slight share. */
        if (deserves_row(profile, &cost, i, USUAL_PROCESSES) ||
            (i < USUAL_PROCESSES && process->rank != NO_RANK))
            add_process(&table, process, &cost);
        else
            leave_out(&rest, profile, &cost);
    }
    free(order);
    return print_with_rest(stream, &table, &rest, "other process", "other processes");
}
