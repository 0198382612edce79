/* How often a command is sampled, and who sees each sample. */
#ifndef CLI_PROFILING_SAMPLING_OPTIONS_H
#define CLI_PROFILING_SAMPLING_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { DEFAULT_SAMPLE_RATE = 1000 };

struct sample {
    uint64_t nanoseconds; /* by CLOCK_MONOTONIC */
    uint32_t site;
    uint32_t event;
    int32_t thread;
};

struct sampling_options {
    /*
     * Samples in a second of a thread's work, for the clocks and the CPU's events. Of any other
     * event, such as a page fault, every occurrence is a sample.
     */
    uint32_t rate;
    uint64_t period; /* if not 0, one sample in so many events, in place of the rate */
    /* If not NULL, it gets each sample in the order of time. Failing ends the sampling. */
    bool (*observe)(void *context, const struct sample *sample);
    void *context;
    double harmless_kernel_share; /* of the CPU time, up to which there is no warning of it */
};

#endif
