/* Fits a measurement to the machine: which CPUs run, and at which sizes. */
#ifndef CLI_MEMORY_PLAN_H
#define CLI_MEMORY_PLAN_H

#include "cli/memory/free_memory.h"
#include "cli/memory/kernels.h"
#include "cli/memory/placement.h"

enum { MEM_MAX_SIZES = 64, MEM_ALL_THREADS = 0 };

struct mem_options {
    uint64_t sizes[MEM_MAX_SIZES]; /* of one thread's working set, ascending; none for the ladder */
    size_t size_count;
    uint64_t min, max; /* of the ladder; 0 for the default */
    const struct mem_vectors *vectors;
    struct mem_test tests[MEM_MAX_TESTS];
    size_t test_count;
    uint64_t threads;
    uint64_t seconds;
    bool flush;
    bool small_pages;
};

struct mem_plan {
    struct mem_options options; /* with the sizes and the number of threads filled in */
    struct mem_cpus cpus;       /* the threads run on the first of them */
    struct mem_caches caches;
    uint64_t default_max; /* what the ladder would have reached, or 0 if the user chose its end */
    const char *limit;    /* the tightest limit on memory */
};

/* Completes a plan that holds its options. After a failure, error_sentence has the cause. */
bool mem_make_plan(struct mem_plan *plan);

static inline uint64_t mem_largest_size(const struct mem_plan *plan)
{
    return plan->options.sizes[plan->options.size_count - 1];
}

/* These three are sizes of one thread's working set. This is the least that counts as memory. */
uint64_t mem_beyond_caches(const struct mem_caches *caches);
/* One that lies well beyond the caches, and yet takes little time. */
uint64_t mem_default_max(const struct mem_caches *caches, uint64_t threads);
uint64_t mem_size_that_fits(struct mem_room room, uint64_t threads);

#endif
