/* Finds the levels of the memory hierarchy in a curve of latencies, and names them. */
#ifndef CLI_MEMORY_STEPS_H
#define CLI_MEMORY_STEPS_H

#include "cli/memory/plan.h"

enum { MEM_MAX_LEVELS = 8 };

struct mem_curve {
    const uint64_t *sizes;   /* ascending */
    const double *latencies; /* positive */
    size_t count;            /* from 1 to MEM_MAX_SIZES */
    double memory_latency;   /* of a line that is known to be in no cache */
};

struct mem_level {
    size_t point;   /* the one that gives the level's figures */
    uint64_t at;    /* that point's size */
    uint64_t found; /* the largest size that fits, or 0 for the last level, whose end is unseen */
    const struct mem_cache *reported; /* or NULL */
    bool is_slow_as_memory;
    /* The reported cache's; "memory" only at a size beyond all of those; or else "?". */
    char name[16];
};

/* Returns the number of levels, which is at least 1. They point into the caches. */
size_t mem_find_levels(struct mem_curve curve, const struct mem_caches *caches,
                       struct mem_level levels[MEM_MAX_LEVELS]);

#endif
