/* Rows of costs for a terminal, in as many tables as its width needs. */
#ifndef CLI_PROFILING_VIEWS_COST_TABLE_H
#define CLI_PROFILING_VIEWS_COST_TABLE_H

#include <stdio.h>

#include "cli/profiling/code_profile.h"

/* The figures come first, then a short label, and last a name that takes the rest of the width. */
struct cost_row {
    struct code_cost cost;           /* without values, the row is a heading over those below it */
    const char *label, *name, *note; /* each may be NULL */
};

/* It begins zeroed after its first group of members. */
struct cost_table {
    const struct code_profile *profile;
    const char *title, *label_heading, *name_heading;
    bool shows_flops;  /* by precision and width, in place of the events */
    bool has_bar;      /* where there is room */
    bool is_listing;   /* of source: names lose their ends, and what does not fit is left out */
    size_t least_rows; /* with fewer, it is not printed */

    struct cost_row *rows;
    size_t row_count, row_capacity;
    bool lacks_memory;
};

/* It copies the texts. A failure is kept for cost_table_print. */
void cost_table_add(struct cost_table *table, struct cost_row row);
/* Prints nothing without rows, and else begins with a blank line. Frees the rows, too. */
bool cost_table_print(struct cost_table *table, FILE *stream);

#endif
