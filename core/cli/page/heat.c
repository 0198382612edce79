#include "cli/page/heat.h"

#include <math.h>
#include <stdlib.h>

#include "cli/model/figures.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"
#include "cli/views/report.h"

/* The values of a job that a page can hold, at two to seven letters each. */
enum { VALUE_BUDGET = 2000000 };

/* The processes or the threads of a job, as the map's columns. */
struct axis {
    bool is_of_threads;
    size_t count;
    uint32_t *members; /* of each column */
    uint32_t *columns; /* of each member */
};

struct heat {
    FILE *stream;
    const struct job *job;
    struct axis processes, threads;
    size_t budget;                 /* for one quantity along one axis */
    struct weighted_node *weights; /* room for each region */
    uint32_t *strides;             /* by node: of how many columns its row keeps only the highest */
    struct series_entry *entries;  /* room for one row */
};

static int compare_numbers(int64_t one, int64_t other)
{
    return (one > other) - (one < other);
}

static int compare_processes(const void *left, const void *right, void *heat)
{
    const uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    const struct process *all = ((const struct heat *)heat)->job->processes;
    const int order = compare_numbers(all[one].rank, all[other].rank);
    return order ? order : compare_numbers(one, other);
}

static int compare_threads(const void *left, const void *right, void *context)
{
    const struct heat *heat = context;
    const struct place *one = &heat->job->threads[*(const uint32_t *)left];
    const struct place *other = &heat->job->threads[*(const uint32_t *)right];
    const uint32_t *columns = heat->processes.columns;
    const int order = compare_numbers(columns[one->process], columns[other->process]);
    return order ? order : compare_numbers(one->thread, other->thread);
}

static int compare_entries(const void *left, const void *right)
{
    return compare_numbers(((const struct series_entry *)left)->member,
                           ((const struct series_entry *)right)->member);
}

static bool order_axis(struct heat *heat, struct axis *axis)
{
    axis->members = calloc(axis->count, sizeof *axis->members);
    axis->columns = calloc(axis->count, sizeof *axis->columns);
    if (!axis->members || !axis->columns)
        return REFUSE_NO_MEMORY();
    for (uint32_t i = 0; i < axis->count; i++)
        axis->members[i] = i;
    qsort_r(axis->members, axis->count, sizeof *axis->members,
            axis->is_of_threads ? compare_threads : compare_processes, heat);
    for (uint32_t i = 0; i < axis->count; i++)
        axis->columns[axis->members[i]] = i;
    return true;
}

/* Whether the page offers it. Threads that are each alone in a process would only repeat those. */
static bool is_shown(const struct heat *heat, const struct axis *axis)
{
    return axis->is_of_threads ? heat->job->thread_count > heat->job->process_count
                               : axis->count > 1;
}

static bool write_processes(const struct heat *heat)
{
    bool is_written = true;
    for (size_t i = 0; is_written && i < heat->processes.count; i++) {
        fputs(i ? "," : "", heat->stream);
        const struct process *process = &heat->job->processes[heat->processes.members[i]];
        is_written = dump_json(heat->stream, process_as_json(process), JSON_COMPACT);
    }
    return is_written;
}

static bool continues_team(const struct place *first, const struct place *next, size_t distance)
{
    return next->process == first->process && next->thread_name == first->thread_name &&
           next->thread == first->thread + distance;
}

static bool write_teams(const struct heat *heat)
{
    const struct job *job = heat->job;
    const struct axis *axis = &heat->threads;
    bool is_written = true;
    for (size_t i = 0, end = 0; is_written && is_shown(heat, axis) && i < axis->count; i = end) {
        const struct place *first = &job->threads[axis->members[i]];
        while (end < axis->count &&
               continues_team(first, &job->threads[axis->members[end]], end - i))
            end++;
        const char *name =
            first->thread_name ? job->thread_names.nodes[first->thread_name].name : NULL;
        fputs(i ? "," : "", heat->stream);
        is_written = dump_json(
            heat->stream,
            json_pack("[IIIo]", (json_int_t)heat->processes.columns[first->process],
                      (json_int_t)first->thread, (json_int_t)(end - i), text_as_json(name)),
            JSON_COMPACT);
    }
    return is_written;
}

static struct balance balance_along(const struct heat *heat, const struct axis *axis, uint32_t node,
                                    size_t quantity)
{
    return axis->is_of_threads ? figures_of(heat->job, node, quantity).over_threads
                               : work_of(heat->job, node, quantity);
}

/*
 * If the budget is too small, the largest regions still keep every value, in three quarters of it.
 * The others share the rest, so that each has a row in which its slowest stands out.
 */
static void choose_strides(const struct heat *heat, const struct axis *axis, size_t quantity)
{
    const size_t count = heat->job->tree.count - 1;
    size_t wanted = 0;
    for (uint32_t node = 1; node <= count; node++) {
        const struct balance balance = balance_along(heat, axis, node, quantity);
        heat->weights[node - 1] = (struct weighted_node){node, fmaxl(0, balance.max)};
        heat->strides[node] = 1;
        wanted += balance.count;
    }
    if (wanted <= heat->budget)
        return;

    sort_heaviest_first(heat->weights, count);
    size_t i = 0, spent = 0;
    for (; i < count; i++) {
        const size_t cost = balance_along(heat, axis, heat->weights[i].node, quantity).count;
        if (spent + cost > heat->budget / 4 * 3)
            break;
        spent += cost;
    }
    const size_t share = i < count ? (heat->budget - spent) / (count - i) : 0;
    const size_t groups = share ? share : 1;
    for (; i < count; i++)
        if (balance_along(heat, axis, heat->weights[i].node, quantity).count > groups)
            heat->strides[heat->weights[i].node] = (uint32_t)((axis->count + groups - 1) / groups);
}

/* Puts a region's values into the heat's entries, by column. Returns their number. */
static size_t load_row(const struct heat *heat, const struct axis *axis, uint32_t node,
                       size_t quantity)
{
    if (balance_along(heat, axis, node, quantity).count == 0)
        return 0;
    const struct each_value *each = heat->job->regions[node].tallies[quantity].each;
    const struct series *series = axis->is_of_threads ? &each->of_threads : &each->of_processes;
    struct series_entry *entries = heat->entries;
    size_t count = 0;
    bool is_sorted = true;
    for (struct series_position at = {0}; series_read(series, &at, &entries[count]); count++) {
        entries[count].member = axis->columns[entries[count].member];
        is_sorted &= count == 0 || entries[count - 1].member < entries[count].member;
    }
    if (!is_sorted)
        qsort(entries, count, sizeof *entries, compare_entries);
    return count;
}

static bool write_row(const struct heat *heat, const struct axis *axis, uint32_t node,
                      size_t quantity)
{
    const size_t count = load_row(heat, axis, node, quantity);
    const uint32_t stride = heat->strides[node];
    const struct series_entry *entries = heat->entries;
    struct series row = {0};
    bool is_written = true;
    for (size_t i = 0; is_written && i < count;) {
        struct series_entry highest = entries[i];
        for (; i < count && entries[i].member / stride == highest.member / stride; i++)
            if (entries[i].value > highest.value)
                highest = entries[i];
        is_written = series_add(&row, highest);
    }
    is_written =
        is_written &&
        dump_json(heat->stream, json_pack("[Is]", (json_int_t)stride, row.text ? row.text : ""),
                  JSON_COMPACT);
    free(row.text);
    return is_written;
}

static bool write_layer(const struct heat *heat, const struct axis *axis, size_t quantity)
{
    choose_strides(heat, axis, quantity);
    const char *separator = "";
    for (uint32_t node = ROOT_NODE; (node = name_tree_next(&heat->job->tree, node));) {
        fputs(separator, heat->stream);
        separator = ",";
        if (!write_row(heat, axis, node, quantity))
            return false;
    }
    return true;
}

static bool write_layers(const struct heat *heat, const struct axis *axis)
{
    bool is_written = true;
    for (size_t i = 0; is_written && is_shown(heat, axis) && i < heat->job->quantity_count; i++) {
        fputs(i ? ",\n[" : "[", heat->stream);
        is_written = i == CLOCK_TICKS || write_layer(heat, axis, i);
        fputc(']', heat->stream);
    }
    return is_written;
}

static bool write_heat(const struct heat *heat)
{
    fputs("{\"processes\":[", heat->stream);
    bool is_written = write_processes(heat);
    fputs("],\"teams\":[", heat->stream);
    is_written = is_written && write_teams(heat);
    fputs("],\"per_process\":[", heat->stream);
    is_written = is_written && write_layers(heat, &heat->processes);
    fputs("],\"per_thread\":[", heat->stream);
    is_written = is_written && write_layers(heat, &heat->threads);
    fputs("]}", heat->stream);
    return is_written;
}

bool heat_write(FILE *stream, const struct job *job)
{
    struct heat heat = {.stream = stream,
                        .job = job,
                        .processes = {.count = job->process_count},
                        .threads = {.is_of_threads = true, .count = job->kept_thread_count}};
    const size_t axis_count = is_shown(&heat, &heat.processes) + is_shown(&heat, &heat.threads);
    if (axis_count == 0 || job->tree.count == 0) {
        fputs("null", stream);
        return true;
    }
    heat.budget = VALUE_BUDGET / (axis_count * (job->quantity_count - 1));
    heat.weights = calloc(job->tree.count, sizeof *heat.weights);
    heat.strides = calloc(job->tree.count, sizeof *heat.strides);
    /* A process with a value has a thread with one, so no row is longer than this. */
    heat.entries = calloc(heat.threads.count, sizeof *heat.entries);
    const bool is_written =
        ((heat.weights && heat.strides && heat.entries) || REFUSE_NO_MEMORY()) &&
        order_axis(&heat, &heat.processes) && order_axis(&heat, &heat.threads) && write_heat(&heat);
    free(heat.weights);
    free(heat.strides);
    free(heat.entries);
    free(heat.processes.members);
    free(heat.processes.columns);
    free(heat.threads.members);
    free(heat.threads.columns);
    return is_written;
}
