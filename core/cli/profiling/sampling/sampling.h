/* Counts a command by address through the kernel's samples. The library must be initialised. */
#ifndef CLI_PROFILING_SAMPLING_SAMPLING_H
#define CLI_PROFILING_SAMPLING_SAMPLING_H

#include "cli/profiling/address_counts.h"

enum { DEFAULT_SAMPLE_RATE = 1000 };

struct sample {
    uint64_t nanoseconds; /* by CLOCK_MONOTONIC */
    uint32_t site;
    uint32_t event;
    int32_t thread;
};

struct sampling_options {
    uint32_t rate;   /* samples in a second of a thread's work */
    uint64_t period; /* if not 0, one sample in so many events, in place of the rate */
    /* If not NULL, it gets each sample in the order of time. Failing ends the sampling. */
    bool (*observe)(void *context, const struct sample *sample);
    void *context;
};

/* Sets the label of each event that can be sampled, and the cause of each that cannot. */
bool sampling_check_events(struct address_counts *counts, const struct sampling_options *options);
/*
 * Comes after that, and after child_hold_signals. It runs the command, and fills in the rest of the
 * counts. After a failure, error_sentence has the cause.
 */
bool sampling_run(struct address_counts *counts, const struct sampling_options *options,
                  char **command);

#endif
