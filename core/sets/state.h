/* What an event set consists of. set.h changes its events and options, and counting.h its state. */
#ifndef SETS_STATE_H
#define SETS_STATE_H

#include "sources/source.h"

/* What values are measured from. */
struct baseline {
    /* While running, the source's totals at the last start or reset; else what was counted. */
    uint64_t *counts;
    long long *bias; /* per event, from PAPI_write */
};

/*
 * A set has two baselines. A change is prepared in the one that is not in use, and takes effect
 * with a single store to the state. So a reader never waits, even in a signal handler, and reads
 * again if the state moved meanwhile.
 */
enum {
    STATE_RUNNING = 1,
    STATE_UNWATCHED = 2, /* it runs, and has no handler that could stop it in mid-call */
    STATE_BIASED = 4,    /* the baseline's bias applies */
    STATE_LOST = 8,      /* it ended after losing its counters */
    STATE_STRANDED = 16, /* not by PAPI_stop, so to the program it still runs */
    STATE_COMPUTED = 32, /* some event is derived, multiplexed, real or a level */
    STATE_FLAGS = 63,
    STATE_BASELINE = 64, /* which is in use; the bits above it count changes */
    STATE_PLAIN_RUN = STATE_RUNNING | STATE_UNWATCHED
};

struct event_set {
    _Atomic uint32_t state;
    uint32_t event_count;
    struct lease *lease; /* NULL before the first start */
    struct baseline baselines[2];
    void *arrays; /* the one block that holds them all */
    int *codes;
    struct request request;  /* the terms of each event in turn */
    uintptr_t starter;       /* the token of the thread that it last counted */
    int component;           /* as assigned; its first event's overrides that */
    const void *creator;     /* the copy of the library that it was made through */
    struct owner *owner;     /* NULL unless an object of a language binding holds it */
    struct watches *watches; /* NULL if no event has a threshold */
};

/* Returns -1 if the event is not in the set. */
int32_t set_position_of(const struct event_set *set, int code);

int set_require_stopped(const struct event_set *set);

/* A new or cleared set has no scope, and needs one from set_configure before its first event. */
static inline bool set_has_scope(const struct event_set *set)
{
    return set->request.scope.domain != 0;
}

static inline bool set_is_running(const struct event_set *set)
{
    return set->state & (STATE_RUNNING | STATE_STRANDED);
}

/* Whether the event that begins at this counter has a level among its terms. Moves on to the next.
 */
bool request_next_is_level(const struct request *request, size_t *counter);

#endif
