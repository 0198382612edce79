/* The rank of another process. */
#ifndef CLI_PROFILING_RANKS_H
#define CLI_PROFILING_RANKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Takes its variables end to end, and leaves the rank as it is if they name none. */
bool rank_from_variables(const char *text, size_t length, int32_t *rank);

#endif
