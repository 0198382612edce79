/*
 * The selected events, counted in all threads of the process. The main thread opens and closes
 * these counters along with its own, and only it calls these functions, unless they say otherwise.
 */
#ifndef REGIONS_WHOLE_COUNTERS_H
#define REGIONS_WHOLE_COUNTERS_H

#include "sets/arithmetic.h"

/* In place of a value: the event is not among those counted here, or it is and has no count. */
#define VALUE_ABSENT (INT64_MIN + 1)
#define VALUE_UNCOUNTED (INT64_MIN + 2)

/* Each selected event's value, and the share of the time for which it was counted. */
struct whole_values {
    long long values[MAX_COUNTERS];
    double shares[MAX_COUNTERS];
    enum value_state states[MAX_COUNTERS]; /* room for the work */
};

/* For any thread. It fails if few are left, since the program and the file need some. */
int counters_require_spare_descriptors(void);

/* For any thread, under the library's lock, before anything below. */
void whole_counters_prepare(void);

/*
 * Whether they are to stay closed until there is a second thread. While there is none, they would
 * only turn other counts into estimates.
 */
bool whole_counters_defer(void);
bool whole_counters_are_deferred(void);
/* That thread came without notice while a call was open. */
void whole_counters_note_unseen_thread(void);
/* Opens them, unless they are open and sound. That ends a deferral. */
void whole_counters_renew(void);
void whole_counters_close(void);
/* For a forked child. */
void whole_counters_forget(void);

/* Like a lease's. It is false while they are closed. */
bool whole_counters_snapshot(const uint64_t *origin, uint64_t *counts);

/* The rest is for any thread, and for a signal handler. */
bool whole_counters_have_opened(void);
size_t whole_counters_total_count(void);
/* Why some event was not always counted in all threads, or NULL. */
const char *whole_counters_problem(void);
void whole_counters_evaluate(const uint64_t *counts, struct whole_values *result);

/*
 * For one thread at a time: what the process has counted since its start. An event that is_late
 * counts only since these counters opened, after that much CPU time.
 */
void whole_counters_read_run(struct whole_values *result, bool *is_late,
                             int64_t *cpu_nanoseconds_before);

#endif
