/*
 * The kernel's counters for a command. One that children inherit can have a buffer only if it is
 * bound to a CPU, so each CPU has a tracker, which owns its buffer, and a sampler for each part.
 */
#ifndef CLI_PROFILING_SAMPLING_SAMPLERS_H
#define CLI_PROFILING_SAMPLING_SAMPLERS_H

#include <poll.h>
#include <sys/types.h>

#include "cli/profiling/sampling/parts.h"
#include "cli/profiling/sampling/ring.h"

struct sampler {
    int fd; /* -1 where the part does not count */
    uint64_t id;
};

struct watched_cpu {
    int number;
    bool is_likely; /* it is in the affinity with which the command starts */
    int tracker;
    struct sampler *samplers; /* one for each part */
};

struct samplers {
    struct parts *parts;
    bool is_part_the_tracker; /* the only sampler of each CPU then shares its descriptor */
    struct watched_cpu *cpus;
    struct ring *rings;   /* one for each of them */
    struct pollfd *polls; /* likewise, and one more */
    size_t cpu_count;

    /* These are set by samplers_stop. */
    bool reads_losses; /* the kernel tells how many records each counter has lost */
    uint64_t lost_tracking_records;
    uint64_t watched_time, whole_time; /* the command's nanoseconds on these CPUs, and on any */
};

/* They start when the child executes its command. After a failure, error_sentence has the cause. */
bool samplers_open(struct samplers *samplers, struct parts *parts, pid_t child);
/* Waits for a buffer to be half full, for the descriptor to be readable, or for the time. */
void samplers_wait(struct samplers *samplers, int fd, int milliseconds);
/* Returns NULL for the tracker's id. */
struct part *samplers_find_part(const struct samplers *samplers, size_t ring, uint64_t id);
/* Also sets the totals of the parts. */
void samplers_stop(struct samplers *samplers);
void samplers_close(struct samplers *samplers);

#endif
