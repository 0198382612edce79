/* The levels that get a ceiling, and a working set that lies in each. */
#ifndef CLI_CEILINGS_HIERARCHY_H
#define CLI_CEILINGS_HIERARCHY_H

#include "cli/ceilings/figures.h"
#include "cli/memory/results.h"
#include "cli/ui/progress.h"

struct hierarchy {
    struct bandwidth_ceiling levels[MAX_CEILING_LEVELS]; /* without their bandwidth */
    uint64_t working_sets[MAX_CEILING_LEVELS];           /* of each thread */
    size_t count;
    double cpu_share; /* of the time, in which the search had its CPU */
};

/* After a failure of either, error_sentence has the cause. The progress may be NULL. */
bool hierarchy_find(const int *cpus, size_t threads, struct progress *progress,
                    struct hierarchy *hierarchy);

/* From the levels that one thread alone found, and the caches as the threads share them. */
bool hierarchy_choose(const struct mem_level *found, size_t found_count,
                      const struct mem_caches *caches, size_t threads, struct mem_room room,
                      struct hierarchy *hierarchy);

#endif
