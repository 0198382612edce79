/* The counters that are sampled for the events, and how often each takes a sample. */
#ifndef CLI_PROFILING_SAMPLING_PARTS_H
#define CLI_PROFILING_SAMPLING_PARTS_H

#include "cli/profiling/sampling/options.h"
#include "sources/sampler.h"

/* What the kernel tells of a counter after the run, over all CPUs. */
struct counter_totals {
    uint64_t count;
    uint64_t running; /* the nanoseconds for which it had a counter */
    uint64_t wanted;  /* those for which the command ran on its CPUs */
    uint64_t lost;    /* records, if the kernel tells them apart */
};

struct part {
    struct sampled_counter counter;
    uint32_t event;
    uint64_t samples;
    uint64_t sampled_count; /* the sum of their periods */
    uint64_t longest_period;
    uint64_t throttlings;
    bool is_late; /* its interrupts came so late that its samples fall short of its count */
    struct counter_totals totals;
};

struct parts {
    struct part *each;
    size_t count, capacity;
    uint32_t rate;       /* samples in a second, for the parts that have a rate */
    bool is_rate_capped; /* below the one that was asked for */
};

/* Adds the event's parts. After a failure, it has added none, and error_sentence has the cause. */
bool parts_add_event(struct parts *parts, const char *name, uint32_t event,
                     const struct sampling_options *options);

bool part_is_clock(const struct part *part);
/* Whether it may have to take turns on the CPU's counters. */
bool part_needs_counter(const struct part *part);
/* Whether a rate bounds its samples. Those of other parts can come in floods. */
bool part_has_rate(const struct part *part);
bool part_counts_on(const struct part *part, int cpu);
/* The share of the time for which it had a counter. It is 1 if it had none at all. */
double part_coverage(const struct part *part);
/* What each count of its samples adds to the event. */
double part_factor(const struct part *part);

#endif
