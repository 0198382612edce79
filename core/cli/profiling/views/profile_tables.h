/* The tables of a profile for a terminal. Each is left out if it would tell nothing. */
#ifndef CLI_PROFILING_VIEWS_PROFILE_TABLES_H
#define CLI_PROFILING_VIEWS_PROFILE_TABLES_H

#include <stdio.h>

#include "cli/profiling/views/inlining.h"

/* These fail only for lack of memory. With a top of 0, they show the functions that matter. */
bool print_function_table(FILE *stream, const struct code_profile *profile,
                          const struct inlining *inlining, size_t top);
bool print_line_table(FILE *stream, const struct code_profile *profile, size_t top);
bool print_flop_table(FILE *stream, const struct code_profile *profile, size_t top);
bool print_object_table(FILE *stream, const struct code_profile *profile);
bool print_process_table(FILE *stream, const struct code_profile *profile);

#endif
