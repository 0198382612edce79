/* What a sweep measured, and the figures that follow from it. */
#ifndef CLI_MEMORY_RESULTS_H
#define CLI_MEMORY_RESULTS_H

#include <pmc_lib.h>

#include "cli/memory/plan.h"
#include "cli/memory/steps.h"

/* One test at one size. */
struct mem_cell {
    pmc_counter_t cycles; /* of a trial */
    uint64_t words;       /* that each thread reads, writes, copies or chases in a trial */
    uint64_t trials;
};

struct mem_results {
    struct mem_plan plan;
    struct mem_cell cells[MEM_MAX_SIZES][MEM_MAX_TESTS];
    double clock_mhz;
    double core_mhz;
    double flushed_ns; /* the latency of a line that is in no cache, or NAN */
    double cpu_share;  /* of the time, in which a thread had its CPU: the least of them */
    double huge_share; /* of the memory, or NAN if the kernel does not say */
    struct mem_level levels[MEM_MAX_LEVELS];
    size_t level_count; /* 0 unless a warm latency was measured at enough sizes */
};

struct mem_figures {
    double min, mean, max; /* cycles per word, on one thread */
    double best, typical;  /* of the fastest and the mean trial: GB/s of all threads, or ns */
};

/* A figure is NAN if the clock is too coarse to give it. */
struct mem_figures mem_figures(const struct mem_results *results, size_t size, size_t test);
/* The best figure of any method, or NAN if the operation was not measured. */
double mem_best(const struct mem_results *results, size_t size, enum mem_operation operation);

void mem_find_result_levels(struct mem_results *results);

#endif
