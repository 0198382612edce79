#include "cli/profiling/code_costs.h"

#include <stdlib.h>
#include <string.h>

void code_cost_add(struct code_cost *sum, const struct code_cost *part, size_t event_count)
{
    for (size_t event = 0; event < event_count; event++)
        sum->values[event] += part->values[event];
    for (size_t precision = 0; precision < FLOP_PRECISIONS; precision++)
        for (size_t width = 0; width < FLOP_WIDTHS; width++)
            sum->flops[precision][width] += part->flops[precision][width];
}

static void add_site(struct code_cost *sum, const struct address_counts *counts, uint32_t index)
{
    const struct site *site = &counts->sites[index];
    for (size_t event = 0; event < counts->event_count; event++)
        sum->values[event] += site_values(counts, index)[event];
    if (site->flops)
        sum->flops[site->precision][site->width] += site->flops;
}

/* A function that is inlined into itself gets the cost once: the stamp marks those that have. */
static void charge_instance(struct named_code *code, uint32_t index, const struct code_cost *cost,
                            size_t event_count, size_t *stamps, size_t stamp)
{
    code_cost_add(&code->object.cost, cost, event_count);
    code_cost_add(&code->functions[code->instances[index].function].own, cost, event_count);
    for (; index != NO_INSTANCE; index = code->instances[index].caller) {
        const struct code_instance *instance = &code->instances[index];
        struct code_function *function = &code->functions[instance->function];
        if (stamps[instance->function] != stamp)
            code_cost_add(&function->with_inlined, cost, event_count);
        stamps[instance->function] = stamp;
        if (instance->is_parallel_body)
            code_cost_add(&function->parallel, cost, event_count);
    }
}

static bool add_up_functions(struct named_code *code, const struct address_counts *counts,
                             struct cost_storage *storage)
{
    const size_t events = counts->event_count;
    int64_t *values = calloc((3 * code->function_count + 1) * events + 1, sizeof *values);
    storage->values = values;
    size_t *stamps = values ? calloc(code->function_count + 1, sizeof *stamps) : NULL;
    if (!stamps)
        return false;
    code->object.cost.values = values;
    for (size_t i = 0; i < code->function_count; i++) {
        code->functions[i].own.values = values += events;
        code->functions[i].with_inlined.values = values += events;
        code->functions[i].parallel.values = values += events;
    }
    const struct point *points = code->points.items;
    for (size_t i = 0; i < code->points.count;) {
        int64_t sums[MAX_PROFILED_EVENTS] = {0};
        struct code_cost cost = {.values = sums};
        const uint32_t instance = points[i].instance;
        for (; i < code->points.count && points[i].instance == instance; i++)
            add_site(&cost, counts, points[i].site);
        charge_instance(code, instance, &cost, events, stamps, i);
    }
    free(stamps);
    return true;
}

/* Neighbouring points of one function, which have one line or one address. */
struct run {
    const struct point *first;
    uint32_t count;
    bool is_in_other_file; /* than the function's own */
};

static bool is_same_line(const struct point *one, const struct point *other)
{
    return one->file == other->file &&
           (one->file ? one->line == other->line : one->address == other->address);
}

static int compare_runs(const void *left, const void *right)
{
    const struct run *one = left, *other = right;
    const char *file = one->first->file, *other_file = other->first->file;
    if (file == other_file)
        return file && one->first->line != other->first->line
                   ? COMPARE(one->first->line, other->first->line)
                   : COMPARE(one->first, other->first);
    if (!file || !other_file)
        return file ? -1 : 1;
    if (one->is_in_other_file != other->is_in_other_file)
        return one->is_in_other_file ? 1 : -1;
    return strcmp(file, other_file);
}

static uint32_t function_of(const struct named_code *code, const struct point *point)
{
    return code->instances[point->instance].function;
}

static bool is_slight(const struct code_cost *part, const struct code_cost *whole,
                      size_t event_count)
{
    enum { LEAST_SHARE = 1000 };
    for (size_t event = 0; event < event_count; event++)
        if (part->values[event] > whole->values[event] / LEAST_SHARE)
            return false;
    for (size_t precision = 0; precision < FLOP_PRECISIONS; precision++)
        for (size_t width = 0; width < FLOP_WIDTHS; width++)
            if (part->flops[precision][width])
                return false;
    return true;
}

/*
 * A compiler runs half a million instructions, and a line for each would take longer to make than
 * they take to simulate. In such an object, all addresses of a slight function count as its lowest.
 */
static bool merge_slight_addresses(struct named_code *code, size_t event_count)
{
    enum { MOST_ADDRESSES_KEPT_APART = 50000 };
    if (code->points.count <= MOST_ADDRESSES_KEPT_APART)
        return true;
    struct {
        const struct point *first;
        bool is_slight;
    } *functions = calloc(code->function_count, sizeof *functions);
    if (!functions)
        return false;
    for (size_t i = 0; i < code->points.count; i++) {
        struct point *point = &code->points.items[i];
        const uint32_t index = function_of(code, point);
        if (point->file)
            continue;
        if (!functions[index].first) {
            functions[index].first = point;
            functions[index].is_slight =
                is_slight(&code->functions[index].own, &code->object.cost, event_count);
        }
        if (functions[index].is_slight)
            point->address = functions[index].first->address;
    }
    free(functions);
    return true;
}

static uint32_t run_length(const struct named_code *code, size_t start)
{
    const struct point *first = &code->points.items[start];
    uint32_t count = 1;
    while (start + count < code->points.count && is_same_line(first, first + count) &&
           function_of(code, first) == function_of(code, first + count))
        count++;
    return count;
}

/* Puts the runs in the order of the functions, and gives where those of each function end. */
static void group_runs(const struct named_code *code, struct run *runs, size_t *ends)
{
    const struct point *points = code->points.items;
    for (size_t i = 0; i < code->points.count; i += run_length(code, i))
        ends[function_of(code, &points[i]) + 1]++;
    for (size_t i = 1; i < code->function_count; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < code->points.count;) {
        const uint32_t function = function_of(code, &points[i]);
        const struct run run = {&points[i], run_length(code, i),
                                points[i].file != code->functions[function].file};
        runs[ends[function]++] = run;
        i += run.count;
    }
}

/* Gives the number of lines among a function's runs. */
static size_t sort_runs(struct run *runs, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (compare_runs(&runs[i - 1], &runs[i]) > 0) {
            qsort(runs, count, sizeof *runs, compare_runs);
            break;
        }
    size_t line_count = 0;
    for (size_t i = 0; i < count; i++)
        line_count += !i || !is_same_line(runs[i - 1].first, runs[i].first);
    return line_count;
}

static bool make_lines(struct named_code *code, const struct address_counts *counts,
                       struct run *runs, const size_t *ends, struct cost_storage *storage)
{
    size_t total = 0;
    for (size_t i = 0, start = 0; i < code->function_count; start = ends[i++])
        total += sort_runs(runs + start, ends[i] - start);
    storage->lines = calloc(total + 1, sizeof *storage->lines);
    storage->line_values = calloc(total * counts->event_count + 1, sizeof *storage->line_values);
    if (!storage->lines || !storage->line_values)
        return false;
    size_t used = 0;
    for (size_t i = 0, at = 0; i < code->function_count; i++) {
        struct code_function *function = &code->functions[i];
        function->lines = &storage->lines[used];
        for (; at < ends[i]; used++, function->line_count++) {
            const struct point *first = runs[at].first;
            struct code_line *line = &storage->lines[used];
            line->file = first->file;
            line->number = first->file ? first->line : 0;
            line->address = first->address;
            line->cost.values = &storage->line_values[used * counts->event_count];
            for (; at < ends[i] && is_same_line(first, runs[at].first); at++)
                for (size_t j = 0; j < runs[at].count; j++)
                    add_site(&line->cost, counts, runs[at].first[j].site);
        }
    }
    return true;
}

bool code_costs_add_up(struct named_code *code, const struct address_counts *counts,
                       struct cost_storage *storage)
{
    struct run *runs = reallocarray(NULL, code->points.count + 1, sizeof *runs);
    size_t *ends = calloc(code->function_count + 1, sizeof *ends);
    bool ok = runs && ends && add_up_functions(code, counts, storage) &&
              merge_slight_addresses(code, counts->event_count);
    if (ok) {
        group_runs(code, runs, ends);
        ok = make_lines(code, counts, runs, ends, storage);
    }
    free(ends);
    free(runs);
    return ok;
}
