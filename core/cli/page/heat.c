#include "cli/page/heat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/figures.h"
#include "cli/ui/json_values.h"
#include "cli/views/report.h"

enum {
    MOST_ROWS = 200,
    LEAST_ROWS = 10,
    CELL_BUDGET = 4000000,
    /* A cell is two digits to the base of 64, which begin at this letter. */
    FIRST_DIGIT = '?',
    BASE = 64,
    ABSENT = BASE * BASE - 1,
    HIGHEST = ABSENT - 1
};

struct heat {
    const struct job *job;
    uint32_t *processes;   /* in the order of the columns */
    uint32_t *row_of_node; /* counted from 1, or 0 */
    uint32_t node_of_row[MOST_ROWS];
    size_t row_count;
};

static int compare_processes(const void *left, const void *right, void *processes)
{
    const uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    const struct process *all = processes;
    if (all[one].rank != all[other].rank)
        return all[one].rank < all[other].rank ? -1 : 1;
    return one < other ? -1 : 1;
}

/* Returns the rows' positions among the report's regions. */
static json_t *choose_rows(struct heat *heat, size_t lead)
{
    const struct job *job = heat->job;
    const size_t count = job->tree.count - 1;
    struct weighted_node *weights = calloc(count, sizeof *weights);
    if (!weights)
        return NULL;
    for (uint32_t node = 1; node <= count; node++)
        weights[node - 1] =
            (struct weighted_node){node, fmaxl(0, figures_of(job, node, lead).over_processes.max)};
    sort_heaviest_first(weights, count);
    const size_t affordable = CELL_BUDGET / (job->process_count * (job->quantity_count - 1));
    for (size_t i = 0; i < count && i < MOST_ROWS && (i < affordable || i < LEAST_ROWS); i++)
        heat->row_of_node[weights[i].node] = 1;
    free(weights);

    json_t *positions = json_array();
    json_int_t position = 0;
    for (uint32_t node = ROOT_NODE; (node = name_tree_next(&job->tree, node)); position++) {
        if (!heat->row_of_node[node])
            continue;
        heat->node_of_row[heat->row_count++] = node;
        heat->row_of_node[node] = (uint32_t)heat->row_count;
        append(&positions, json_integer(position));
    }
    return positions;
}

static void set_cell(char *cell, long level)
{
    cell[0] = (char)(FIRST_DIGIT + level / BASE);
    cell[1] = (char)(FIRST_DIGIT + level % BASE);
}

static long level_of(float value, const struct balance *balance)
{
    if (isnan(value) || balance->count == 0)
        return ABSENT;
    const long double share = (value - balance->min) / (balance->max - balance->min);
    return lrintl(HIGHEST * fminl(1, fmaxl(0, share)));
}

static void fill_cells(const struct heat *heat, size_t quantity, char *cells)
{
    const struct job *job = heat->job;
    struct balance balances[MOST_ROWS];
    for (size_t row = 0; row < heat->row_count; row++)
        balances[row] = work_of(job, heat->node_of_row[row], quantity);
    for (size_t i = 0; i < heat->row_count * job->process_count; i++)
        set_cell(cells + 2 * i, ABSENT);

    for (size_t column = 0; column < job->process_count; column++) {
        const struct process *process = &job->processes[heat->processes[column]];
        for (size_t i = 0; quantity < process->quantity_count && i < process->node_count; i++) {
            const size_t row = heat->row_of_node[process->nodes[i]];
            if (row)
                set_cell(cells + 2 * ((row - 1) * job->process_count + column),
                         level_of(process->values[i * process->quantity_count + quantity],
                                  &balances[row - 1]));
        }
    }
}

static json_t *cells_as_json(const struct heat *heat)
{
    const size_t size = 2 * heat->row_count * heat->job->process_count;
    char *cells = malloc(size + 1);
    json_t *list = cells ? json_array() : NULL;
    for (size_t i = 0; list && i < heat->job->quantity_count; i++) {
        if (i != CLOCK_TICKS)
            fill_cells(heat, i, cells);
        append(&list, json_stringn_nocheck(cells, i == CLOCK_TICKS ? 0 : size));
    }
    free(cells);
    return list;
}

static json_t *build(struct heat *heat, size_t lead)
{
    const struct job *job = heat->job;
    for (uint32_t i = 0; i < job->process_count; i++)
        heat->processes[i] = i;
    qsort_r(heat->processes, job->process_count, sizeof *heat->processes, compare_processes,
            job->processes);
    json_t *columns = json_array(), *object = json_object();
    for (size_t i = 0; i < job->process_count; i++)
        append(&columns, process_as_json(&job->processes[heat->processes[i]]));
    put(&object, "columns", columns);
    put(&object, "rows", choose_rows(heat, lead));
    put(&object, "cells", cells_as_json(heat));
    return object;
}

json_t *heat_as_json(const struct job *job, size_t lead)
{
    if (job->process_count < 2 || job->tree.count == 0)
        return json_null();
    struct heat heat = {.job = job,
                        .processes = calloc(job->process_count, sizeof *heat.processes),
                        .row_of_node = calloc(job->tree.count, sizeof *heat.row_of_node)};
    json_t *object = heat.processes && heat.row_of_node ? build(&heat, lead) : NULL;
    free(heat.processes);
    free(heat.row_of_node);
    return object;
}
