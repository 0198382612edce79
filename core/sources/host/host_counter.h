/* A number in one of the host's files: where it stands, and how its readings become a count. */
#ifndef SOURCES_HOST_HOST_COUNTER_H
#define SOURCES_HOST_HOST_COUNTER_H

#include <stdbool.h>
#include <stdint.h>

enum { HOST_PATH_SIZE = 256, HOST_ROW_SIZE = 32 };

/* A word in a file. */
struct host_place {
    char path[HOST_PATH_SIZE];
    char row[HOST_ROW_SIZE]; /* with which its line begins, or "" for the first line */
    uint32_t column;         /* among the words after that, from 0 */
};

enum host_behaviour {
    HOST_RISES,           /* so a fall means that it was reset */
    HOST_WRAPS,           /* to 0 on reaching the limit, and is never reset */
    HOST_WRAPS_OR_RESETS, /* so a fall is a wrap only if that means a rise below half the limit */
    HOST_SATURATES,       /* at the limit */
    HOST_LEVEL,           /* which may be negative */
    HOST_TEXT             /* a level of 0, since the file holds no number */
};

/* The encoding of an event. */
struct host_counter {
    struct host_place value;
    /*
     * Optional, and its file may be missing. It changes if the count begins anew, which the value
     * does not show once it has passed its former self.
     */
    struct host_place identity;
    const char *how_to_get_access; /* if its file is protected or missing, or NULL */
    enum host_behaviour behaviour;
    bool omits_zero; /* a missing row stands for 0 */
    uint32_t factor; /* turns the file's number into the units, or is 0 */
    uint64_t limit;
    uint64_t fastest_rate;     /* per second, if it is known for one that wraps */
    int64_t reuse_nanoseconds; /* for which the user lets a reading stand in for a new one */
};

enum host_fault {
    HOST_NO_FAULT,
    /* These may pass. */
    HOST_UNREADABLE,
    HOST_MALFORMED,
    HOST_BUSY,
    /* After these, the count is lost. */
    HOST_GONE,
    HOST_RESET,
    HOST_SATURATED,
    HOST_READ_TOO_SELDOM,
    HOST_CLOSED,
    HOST_FORKED
};

static inline bool host_fault_is_final(enum host_fault fault)
{
    return fault >= HOST_GONE;
}

static inline bool host_counter_is_level(const struct host_counter *counter)
{
    return counter->behaviour == HOST_LEVEL || counter->behaviour == HOST_TEXT;
}

/* Gives what was counted between two readings that lie so many nanoseconds apart, in its units. */
enum host_fault host_counter_gain(const struct host_counter *counter, uint64_t before, uint64_t now,
                                  int64_t elapsed, uint64_t *gain);

#endif
