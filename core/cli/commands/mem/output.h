/* The forms in which papi mem gives its results. */
#ifndef CLI_MEM_OUTPUT_H
#define CLI_MEM_OUTPUT_H

#include <stdio.h>

#include "cli/memory/results.h"

/* In full, they give the cycles at every size. */
void mem_print_tables(const struct mem_results *results, bool full);
void mem_print_csv(const struct mem_results *results);
/* Fails for want of memory. */
bool mem_print_json(const struct mem_results *results);

void mem_print_plots(const struct mem_results *results);
void mem_write_svg(const struct mem_results *results, FILE *file);

#endif
