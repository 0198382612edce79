/* What /proc tells of a running process, where the kernel's records do not. */
#ifndef CLI_PROFILING_SAMPLING_INSPECTION_H
#define CLI_PROFILING_SAMPLING_INSPECTION_H

#include <limits.h>

#include "cli/profiling/sampling/address_space.h"

/* Sets the rank if a launcher has given it one. Returns false if its variables cannot be read. */
bool inspect_rank(int32_t pid, int32_t *rank);

struct inspected_code {
    struct mapping mapping; /* without its object */
    uint64_t inode;
    char name[PATH_MAX];
};

/* Returns whether it has executable memory at the address. */
bool inspect_code(int32_t pid, uint64_t address, struct inspected_code *code);

/* Whether it exists, and its first thread has not begun to end. */
bool inspect_is_running(int32_t pid);

#endif
