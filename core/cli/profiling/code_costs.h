/* Adds up the counts of one object's sites by function and by line. */
#ifndef CLI_PROFILING_CODE_COSTS_H
#define CLI_PROFILING_CODE_COSTS_H

#include "cli/profiling/symbols/named_code.h"

/* What the costs of the object and its functions point into. Each array is from malloc. */
struct cost_storage {
    int64_t *values, *line_values;
    struct code_line *lines;
};

void code_cost_add(struct code_cost *sum, const struct code_cost *part, size_t event_count);
/* Fails only for lack of memory. */
bool code_costs_add_up(struct named_code *code, const struct address_counts *counts,
                       struct cost_storage *storage);

#endif
