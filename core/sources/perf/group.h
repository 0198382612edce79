/*
 * A group of kernel counters, which run together and are read together.
 *
 * An open group never gains or loses a member. A member that joins a running group can read 0
 * without an error, and one that is closed stays in the group while a child process holds it.
 */
#ifndef SOURCES_PERF_GROUP_H
#define SOURCES_PERF_GROUP_H

#include <errno.h>

#include "sources/perf/kernel.h"
#include "sources/perf/spec.h"

enum {
    GROUP_MAX_MEMBERS = 96,
    /* Positions in what read() gives for a multiplexed group. */
    READING_TIME_ENABLED = 1,
    READING_TIME_RUNNING = 2,
    READING_SIZE = 3 + GROUP_MAX_MEMBERS + 1, /* with the sentinel */
};

struct member {
    struct spec spec;
    counter_page *page; /* every member has one, or none has */
    struct kept_fd fd;
    uint32_t users;
};

struct group {
    struct group *next;
    uint32_t count;
    uint32_t header_words; /* what precedes the counts in a reading */
    uint32_t reading_words;
    /*
     * A last counter that counts nothing, in an inherited group of several members. When a child
     * ends, the kernel takes its copy apart from the last member on, and fails a read that finds a
     * part. But some kernels add a member to the parent before they take it from the child, so a
     * read may get the first one that goes twice.
     */
    struct kept_fd sentinel;
    bool has_begun_periods;
    uint64_t enabled_time; /* if it is multiplexed: both times when it was last enabled */
    uint64_t running_time;
    struct member members[];
};

/* An errno that perf_event_open never gives. */
enum { CORES_OFFLINE = EHOSTDOWN };

/* Why counters could not be had. No sentence is made of it until no remedy is left to try. */
struct refusal {
    enum {
        REFUSED_EVENT, /* the kernel does not open this counter at all */
        REFUSED_ROOM,  /* it does, but not with the others */
        REFUSED_TAKEN, /* the group opened, and something else holds the hardware */
        REFUSED_MEMORY
    } cause;
    int error; /* errno, for REFUSED_EVENT */
    struct spec spec;
};

struct multiplex_times {
    uint64_t enabled;
    uint64_t running;
};

/* The groups for several kinds of core are enabled together, and one of them runs at a time. */
static inline void times_add_core_type(struct multiplex_times *sum, struct multiplex_times times)
{
    sum->enabled = sum->enabled && sum->enabled < times.enabled ? sum->enabled : times.enabled;
    sum->running += times.running;
}

static inline bool times_show_wait(struct multiplex_times times)
{
    /* The kernel stamps the two times of a thread on another CPU a moment apart. */
    enum { TOLERATED_PARTS = 1000 };
    return times.running < times.enabled - times.enabled / TOLERATED_PARTS;
}

enum group_use {
    GROUP_FOR_COUNTING,
    GROUP_FOR_TRIAL /* pinned even if multiplexed, and never mapped */
};

/* Returns a closed group of the distinct specs that belong with the first, or NULL. */
struct group *group_create(const struct spec *specs, uint32_t count, struct refusal *refusal);
/* For finding out how many counters can count the event. */
struct group *group_create_copies(struct spec event, uint32_t copies, struct refusal *refusal);
void group_destroy(struct group *group);

/* Opens every member, or none. Nothing counts before group_enable. */
bool group_open(struct group *group, enum group_use use, struct refusal *refusal);
/* Succeeds only if the group really got its counters. */
bool group_enable(struct group *group, struct refusal *refusal);
void group_disable(const struct group *group);
void group_close(struct group *group);
/* After fork: the descriptors still count the parent, and the pages are gone. */
void group_close_inherited(struct group *group);

/* Disables the group, and aims its signals at the caller. The first call begins its periods. */
bool group_prepare_signals(struct group *group, struct refusal *refusal);

/* Returns the member's position, or -1. */
int32_t group_find(const struct group *group, const struct spec *spec);
uint32_t group_used_members(const struct group *group);
/* Whether the program has closed one of the descriptors of this open group. */
bool group_was_closed(const struct group *group);

/* Enables a private group. Of any other, tells whether it still has its counters. */
bool group_resume(struct group *group, struct refusal *refusal);
/* As group_read, but outlasts the moments in which a thread has only a part of the group,
 * because it is inheriting it or ending. */
const uint64_t *group_read_patiently(const struct group *group, uint64_t reading[READING_SIZE]);
/* Of a group that is multiplexed, since it was enabled. */
struct multiplex_times group_times(const struct group *group, const uint64_t reading[READING_SIZE]);

static inline const struct spec *group_spec(const struct group *group)
{
    return &group->members[0].spec;
}

static inline const struct kept_fd *group_leader(const struct group *group)
{
    return &group->members[0].fd;
}

static inline bool group_is_open(const struct group *group)
{
    return group_leader(group)->number >= 0;
}

static inline bool group_is_multiplexed(const struct group *group)
{
    return group_spec(group)->multiplex_id != 0;
}

static inline bool group_is_private(const struct group *group)
{
    return spec_is_private(group_spec(group));
}

static inline size_t group_reading_size(const struct group *group)
{
    return group->reading_words * sizeof(uint64_t);
}

/* Returns the counts within the reading, or NULL if the group is closed or lost its counters. */
static inline const uint64_t *group_read(const struct group *group, uint64_t reading[READING_SIZE])
{
    const size_t size = group_reading_size(group);
    if (kernel_read(group_leader(group), reading, size) != (ssize_t)size)
        return NULL;
    return reading + group->header_words;
}

/* For a caller that knows the descriptor to be ours. Returns whether the reading is whole. */
static inline bool group_read_unchecked(const struct group *group, uint64_t reading[READING_SIZE])
{
    const size_t size = group_reading_size(group);
    return kernel_read_unchecked(group_leader(group), reading, size) == (ssize_t)size;
}

#endif
