/* What /proc tells of a running process, where the kernel's records do not. */
#ifndef CLI_PROFILING_SAMPLING_INSPECTION_H
#define CLI_PROFILING_SAMPLING_INSPECTION_H

#include <stdbool.h>
#include <stdint.h>

/* Sets the rank if a launcher has given it one. Returns false if its variables cannot be read. */
bool inspect_rank(int32_t pid, int32_t *rank);

/* Whether it exists, and its first thread has not begun to end. */
bool inspect_is_running(int32_t pid);

#endif
