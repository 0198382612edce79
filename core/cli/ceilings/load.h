/* How busy other programs keep the machine. */
#ifndef CLI_CEILINGS_LOAD_H
#define CLI_CEILINGS_LOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The kernel's accounts of all CPUs together, in its ticks. Both are 0 if it gives none. */
struct load {
    uint64_t busy, total;
};

struct load load_read(void);

/* Whether others had over half of the CPUs that our threads left, and so of the shared caches. */
bool load_was_high(struct load earlier, size_t own_threads);

/* Sleeps for a fifth of a second, and tells whether the CPUs were nearly idle meanwhile. */
bool load_is_low(void);

#endif
