#include "sets/counting.h"

#include <string.h>

#include "sets/arithmetic.h"
#include "sets/handles.h"
#include "sets/overflow.h"
#include "sets/watches.h"
#include "sets/writable.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"

typedef int state_change(struct event_set *set, long long *values);

/*
 * A set's handler may stop or start it, so none runs between a look at the state and the store
 * that changes it. Reading needs no such guard: it looks again.
 */
static int without_handlers(state_change *change, struct event_set *set, long long *values)
{
    if (!set->watches)
        return change(set, values);
    interruptions_block();
    const int result = change(set, values);
    interruptions_allow();
    return result;
}

/* As much stack as this set needs, which is seldom the kilobytes that the largest would. */
#define ROOM_FOR(count) __builtin_alloca((count) * sizeof(uint64_t))

/* What was counted up to now, or up to the stop. */
FAST_PATH bool take_counts(const struct event_set *set, uint32_t state, uint64_t *counts)
{
    const uint64_t *baseline = COUNTS_TO_READ(set, state);
    if (state & STATE_RUNNING)
        return set->lease->snapshot(set->lease, baseline, counts);
    memcpy(counts, baseline, request_total_count(&set->request) * sizeof *counts);
    return !(state & STATE_LOST);
}

static struct missing_value evaluate(const struct event_set *set, uint32_t state,
                                     const uint64_t *counts, long long *values)
{
    const long long *bias = state & STATE_BIASED
                                ? SPECULATIVE(counting_baseline(set, state)->bias, set->event_count)
                                : NULL;
    return arithmetic_evaluate(&set->request, counts, bias, values, NULL);
}

static void let_go(const struct event_set *set)
{
    if (set->watches)
        overflow_disarm(set);
    lease_stop(set->lease);
}

/* Gets counters for the calling thread and counts from zero. */
static int acquire_and_begin(struct event_set *set, uint32_t state)
{
    int result = sources_acquire(&set->request, &set->lease);
    if (result == PAPI_OK && set->watches)
        result = overflow_arm(set);
    if (result == PAPI_OK) {
        set->starter = thread_token();
        /* Faults in the pages that the real snapshot will write, so that it does not count them. */
        set->lease->snapshot(set->lease, opening_origin,
                             counting_baseline(set, counting_next_state(state, 0))->counts);
        if (counting_begin(set, state, set->watches ? STATE_RUNNING : STATE_PLAIN_RUN)) {
            if (set->watches && !set->request.target.waits_for_exec)
                lease_suspend(set->lease, false);
            return PAPI_OK;
        }
        result = lease_explain_loss(set->lease);
    }
    if (set->lease)
        let_go(set);
    return result;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a state_change. */
static int start(struct event_set *set, long long *no_values)
{
    (void)no_values;
    const int result = set_require_stopped(set);
    if (result != PAPI_OK)
        return result;
    if (set->event_count == 0)
        return FAIL(PAPI_EINVAL, "The event set is empty. Add an event first.");
    return acquire_and_begin(set, counting_state(set));
}

__attribute__((hot)) int counting_start_general(struct event_set *set)
{
    return without_handlers(start, set, NULL);
}

int counting_start_at_exec(struct event_set *set)
{
    set->request.target.waits_for_exec = true;
    const int result = counting_start_general(set);
    set->request.target.waits_for_exec = false;
    return result;
}

__attribute__((hot)) int counting_finish_stop(struct event_set *set, bool whole, long long *values)
{
    const uint32_t state = counting_state(set);
    const uint32_t next =
        counting_next_state(state, (state & STATE_BIASED) | (whole ? 0 : STATE_LOST));
    const struct baseline *final = counting_baseline(set, next);
    memcpy(final->bias, counting_baseline(set, state)->bias, set->event_count * sizeof *values);
    counting_publish(set, next);
    let_go(set);
    if (!values)
        return PAPI_OK;
    if (!whole)
        return lease_explain_loss(set->lease);
    return arithmetic_report(evaluate(set, next, final->counts, values));
}

static int stop(struct event_set *set, long long *values)
{
    if (!set_is_running(set))
        return FAIL(PAPI_ENOTRUN, "This call needs a running set. Start it first.");
    const uint32_t state = counting_state(set);
    uint64_t *counts = counting_baseline(set, counting_next_state(state, 0))->counts;
    return counting_finish_stop(set, take_counts(set, state, counts), values);
}

int counting_stop_general(struct event_set *set, long long *values)
{
    const char *undelivered = NULL;
    if (set->watches) {
        const int handle = set->watches->handle;
        undelivered = overflow_make_last_calls(set);
        if (!handles_find(handle, &set))
            return FAIL(PAPI_ENOEVST, "The set's overflow handler destroyed it during PAPI_stop.");
    }
    TRY(without_handlers(stop, set, values));
    return undelivered ? FAIL(PAPI_PARTIAL,
                              "The set has stopped and its counts are right, but overflows were "
                              "lost: %s.",
                              undelivered)
                       : PAPI_OK;
}

/* Gives values, shares or both, from counts and a bias that belong together. */
__attribute__((hot)) static int observe(const struct event_set *set, long long *values,
                                        double *shares)
{
    if (set->event_count == 0)
        return PAPI_OK;
    uint64_t *counts = ROOM_FOR(request_total_count(&set->request));
    for (;;) {
        const uint32_t state = counting_state(set);
        const bool whole = take_counts(set, state, counts);
        struct missing_value missing = {0};
        if (whole && values)
            missing = evaluate(set, state, counts, values);
        if (whole && shares)
            arithmetic_coverage(&set->request, counts, shares);
        if (counting_state_holds(set, state))
            return whole ? arithmetic_report(missing) : lease_explain_loss(set->lease);
    }
}

int counting_read_general(const struct event_set *set, long long *values)
{
    return observe(set, values, NULL);
}

int counting_coverage(const struct event_set *set, double *shares)
{
    return observe(set, NULL, shares);
}

/* In both of these, the one snapshot that ends this interval also begins the next. */
__attribute__((hot)) static int accumulate_general(struct event_set *set, long long *values)
{
    if (set->event_count == 0)
        return PAPI_OK;
    const uint32_t state = counting_state(set);
    const uint32_t next = counting_next_state(state, state & STATE_PLAIN_RUN);
    uint64_t *counts = counting_baseline(set, next)->counts;
    if (!take_counts(set, state, counts))
        return lease_explain_loss(set->lease);

    long long *gains = ROOM_FOR(set->event_count);
    const struct missing_value missing = evaluate(set, state, counts, gains);
    const uint64_t *origin = counting_baseline(set, state)->counts;
    const size_t total_count = request_total_count(&set->request);
    for (size_t i = 0; i < total_count; i++)
        counts[i] = state & STATE_RUNNING ? origin[i] + counts[i] : 0;
    counting_publish(set, next);
    for (size_t i = 0, counter = 0; i < set->event_count; i++) {
        const struct wanted_counter *first = &set->request.counters[counter];
        values[i] = request_next_is_level(&set->request, &counter)
                        ? gains[i]
                        : arithmetic_accumulate(first, values[i], gains[i]);
    }
    return arithmetic_report(missing);
}

__attribute__((hot)) int counting_accumulate(struct event_set *set, long long *values)
{
    const uint32_t state = counting_state(set);
    if ((state & STATE_FLAGS) != STATE_PLAIN_RUN)
        return without_handlers(accumulate_general, set, values);
    const uint32_t next = counting_next_state(state, STATE_PLAIN_RUN);
    uint64_t *counts = counting_baseline(set, next)->counts;
    const uint64_t *origin = counting_baseline(set, state)->counts;
    if (!set->lease->snapshot(set->lease, origin, counts))
        return lease_explain_loss(set->lease);
    for (size_t i = 0, count = set->event_count; i < count; i++) {
        values[i] = arithmetic_add(values[i], (long long)counts[i]);
        counts[i] += origin[i];
    }
    counting_publish(set, next);
    return PAPI_OK;
}

/* Only the counted thread can get its counters back. Until it has, the set gives no values. */
__attribute__((cold)) static int recover(struct event_set *set, const long long *values)
{
    if (values || set->starter != thread_token())
        return lease_explain_loss(set->lease);
    counting_finish_stop(set, false, NULL);
    const int result = acquire_and_begin(set, counting_state(set));
    if (result != PAPI_OK)
        counting_publish(set, counting_state(set) | STATE_STRANDED);
    return result;
}

/* Counts on from the values, or from zero. An earlier loss of counters then no longer matters. */
FAST_PATH int rebase(struct event_set *set, uint32_t state, const long long *values)
{
    const uint32_t next =
        counting_next_state(state, (state & STATE_PLAIN_RUN) | (values ? STATE_BIASED : 0));
    const struct baseline *baseline = counting_baseline(set, next);
    for (size_t i = 0, counter = 0; values && i < set->event_count; i++)
        baseline->bias[i] = request_next_is_level(&set->request, &counter) ? 0 : values[i];

    if (!(state & STATE_RUNNING))
        memset(baseline->counts, 0, request_total_count(&set->request) * sizeof(uint64_t));
    else if (!set->lease->snapshot(set->lease, opening_origin, baseline->counts))
        return recover(set, values);
    counting_publish(set, next);
    return PAPI_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a state_change. */
static int rebase_general(struct event_set *set, long long *values)
{
    if (set->event_count == 0)
        return PAPI_OK;
    const uint32_t state = counting_state(set);
    return state & STATE_STRANDED ? recover(set, values) : rebase(set, state, values);
}

__attribute__((hot)) int counting_reset(struct event_set *set)
{
    const uint32_t state = counting_state(set);
    return state & STATE_UNWATCHED ? rebase(set, state, NULL)
                                   : without_handlers(rebase_general, set, NULL);
}

static int write_and_rebase(struct event_set *set, long long *values)
{
    if (writable_has_any(set)) {
        /* A set that has lost its counters refuses the call, so nothing may be written before. */
        const uint32_t state = counting_state(set);
        uint64_t *counts = ROOM_FOR(request_total_count(&set->request));
        if (state & STATE_STRANDED || (state & STATE_RUNNING && !take_counts(set, state, counts)))
            return lease_explain_loss(set->lease);
        TRY(writable_write(set, values));
    }
    return rebase_general(set, values);
}

int counting_write(struct event_set *set, long long *values)
{
    return without_handlers(write_and_rebase, set, values);
}
