/* Which of a set's events have a threshold, and what happens at each. overflow.h acts on them. */
#ifndef SETS_WATCHES_H
#define SETS_WATCHES_H

#include <sys/queue.h>

#include "sets/histogram.h"
#include "sets/state.h"

enum { MAX_WATCHED_POSITION = 63 }; /* an overflow vector has a bit for each position */

struct watch {
    int code;
    int threshold;
    bool by_timer;               /* at the program's wish, or because no counter can tell */
    bool skips_missed;           /* it acts once, however many thresholds went by meanwhile */
    struct histogram *histogram; /* NULL if it calls the handler */
    /* While the set runs: */
    uint32_t position;
    long long passed; /* thresholds, over all runs of the lease */
    long long calls_due;
};

struct watches {
    int handle;
    PAPI_overflow_handler_t handler;
    uint32_t count;
    struct watch list[MAX_WATCHED_POSITION + 1];
    /* While the set runs: */
    LIST_ENTRY(watches) link;
    const struct event_set *set;
    _Atomic uintptr_t thread; /* the token of the one that gets the signals, or 0 */
    bool has_timer;
    bool stays_suspended;
    bool began_blocked; /* the thread blocked WAKEUP_SIGNAL at the start */
    bool began_guarded; /* the same for GUARD_SIGNAL */
    bool was_woken;     /* while it blocked neither */
    int timer;
    /* Room for the handler, whose stack may be small. */
    uint64_t totals[MAX_TOTALS];
    long long values[MAX_COUNTERS];
};

/* Returns NULL if the event has none. */
struct watch *watches_find(const struct event_set *set, int code);

/* Gives the draft's counters the periods that its watches need. */
void watches_set_periods(struct event_set *draft);
/* Drops the watches of events that the set does not hold. */
void watches_prune(struct event_set *set);

/* PAPI_OVERFLOWING, PAPI_PROFILING, both or neither. */
int watches_state(const struct event_set *set);

#endif
