/* What the papi command needs to have the kernel sample an event, which it knows only by name. */
#ifndef SOURCES_SAMPLER_H
#define SOURCES_SAMPLER_H

#include <linux/perf_event.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

/* One of the counters whose weighted sum is the event. */
struct sampled_counter {
    struct perf_event_attr attr; /* says only what it counts, and in which modes */
    double weight;
    int cpu;                /* the only one on which it counts, or -1 */
    cpu_set_t foreign_cpus; /* those of other kinds of core than its own */
    bool happens_in_kernel; /* as a context switch does, on behalf of the program */
};

/*
 * Gives an array from malloc, of counters that each count here, or records why the event cannot be
 * sampled. The library must be initialised.
 */
int sampler_find_counters(const char *event, struct sampled_counter **counters, size_t *count);

#endif
