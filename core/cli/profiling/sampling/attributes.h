/* What the kernel is asked to record, and the layout of what it then writes. */
#ifndef CLI_PROFILING_SAMPLING_ATTRIBUTES_H
#define CLI_PROFILING_SAMPLING_ATTRIBUTES_H

#include <stdint.h>
#include <sys/types.h>

#include "sources/sampler.h"

/* A period and a call chain follow, if its sample_type has them. */
struct sample_record {
    struct perf_event_header header;
    uint64_t id;
    uint64_t address;
    int32_t pid, thread;
    uint64_t time;
};

/* Ends every other record. */
struct record_trailer {
    int32_t pid, thread;
    uint64_t time;
    uint64_t id;
};

/* What read gives. Before Linux 6.0, it lacks the last. */
struct counter_reading {
    uint64_t count, enabled, running, lost;
};

/* Completes a counter that has its period. Like the tracker, it starts at the next exec. */
void attributes_of_sampler(struct sampled_counter *counter);
/* Makes it record mappings too, and the lives of threads and programs. */
void attributes_add_tracking(struct perf_event_attr *attr);
/* The tracker does only that. */
struct perf_event_attr attributes_of_tracker(void);
/* Asks for less and less, if the kernel is old. Returns a descriptor, or -1 with errno. */
int attributes_open(struct perf_event_attr *attr, pid_t pid, int cpu);

#endif
