#include "sets/overflow.h"

#include <sys/time.h>
#include <time.h>

#include "sets/arithmetic.h"
#include "sets/watches.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/program_calls.h"
#include "system/thread_token.h"
#include "system/wakeup.h"

/* A fork holds every bucket's lock, and ThreadSanitizer aborts a program that holds 64 locks. */
enum { DEFAULT_TICK_NANOSECONDS = 10000000, BUCKET_BITS = 4, BUCKETS = 1 << BUCKET_BITS };

/* The armed sets, spread by thread so that handlers seldom wait for each other. */
static struct bucket {
    pthread_mutex_t lock; /* taken before a pool's */
    LIST_HEAD(, watches) armed;
} buckets[BUCKETS] = {[0 ... BUCKETS - 1] = {.lock = PTHREAD_MUTEX_INITIALIZER}};

static atomic_int tick_nanoseconds;
static atomic_int tick_clock;

static atomic_bool is_finished;
static atomic_int threads_in_handlers;
static _Thread_local bool is_in_handler; /* stays true if the program's handler jumps out */

static _Thread_local volatile unsigned wakeups;

struct overflow_timer overflow_timer(void)
{
    return (struct overflow_timer){tick_nanoseconds, tick_clock};
}

void overflow_set_timer(struct overflow_timer timer)
{
    tick_nanoseconds = timer.nanoseconds;
    tick_clock = timer.clock;
}

void overflow_resume(void)
{
    is_finished = false;
}

void overflow_initialise(void)
{
    overflow_set_timer((struct overflow_timer){DEFAULT_TICK_NANOSECONDS, ITIMER_PROF});
    overflow_resume();
}

static struct bucket *bucket_of(uint64_t token)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    return &buckets[token * golden_ratio >> (64 - BUCKET_BITS)];
}

/* The calling thread's first armed set from this one on, or NULL. */
static struct watches *own_from(struct watches *watches)
{
    while (watches && watches->thread != thread_token())
        watches = LIST_NEXT(watches, link);
    return watches;
}

static struct watches *first_own(const struct bucket *bucket)
{
    return own_from(LIST_FIRST(&bucket->armed));
}

static struct watches *next_own(const struct watches *watches)
{
    return own_from(LIST_NEXT(watches, link));
}

/* Keeps the handler out of the counts, where a low threshold would have it call itself for ever. */
static void suspend_own(const struct bucket *bucket, bool suspended)
{
    for (struct watches *watches = first_own(bucket); watches; watches = next_own(watches)) {
        if (!watches->stays_suspended && !request_counts_others(&watches->set->request))
            lease_suspend(watches->set->lease, suspended);
    }
}

static bool take_values(struct watches *watches, const struct event_set *set)
{
    if (!set->lease->snapshot(set->lease, closing_origin, watches->totals))
        return false;
    arithmetic_evaluate(&set->request, watches->totals, NULL, watches->values, NULL);
    return true;
}

static long long thresholds_passed(const struct watches *watches, const struct watch *watch)
{
    return watches->values[watch->position] / watch->threshold;
}

static bool take_values_at_wakeup(struct watches *watches)
{
    const bool whole = take_values(watches, watches->set);
    /* Resuming would revive a lost counter, and hide the gap in its count. */
    watches->stays_suspended = watches->stays_suspended || !whole;
    return whole;
}

/* Samples are those of a profile or a timer, which would all fall on the library's own address. */
enum backlog { BACKLOG_NONE, BACKLOG_SAMPLES, BACKLOG_CALLS };

static enum backlog backlog_in_values(const struct watches *watches)
{
    enum backlog backlog = BACKLOG_NONE;
    for (const struct watch *watch = watches->list; watch < watches->list + watches->count; watch++)
        if (thresholds_passed(watches, watch) > watch->passed && backlog != BACKLOG_CALLS)
            backlog = watch->histogram || watch->skips_missed ? BACKLOG_SAMPLES : BACKLOG_CALLS;
    return backlog;
}

static void examine(struct watches *watches, uintptr_t address)
{
    watches->was_woken = true;
    const bool whole = take_values_at_wakeup(watches);
    for (uint32_t i = 0; i < watches->count; i++) {
        struct watch *watch = &watches->list[i];
        const long long passed = whole ? thresholds_passed(watches, watch) : 0;
        /* Calls outlive a stop only if the handler itself starts the set again. */
        watch->calls_due = 0;
        if (passed <= watch->passed)
            continue;
        const long long due = watch->skips_missed ? 1 : passed - watch->passed;
        watch->passed = passed;
        if (watch->histogram)
            histogram_add(watch->histogram, address, (uint64_t)due);
        else
            watch->calls_due = due;
    }
}

struct call {
    PAPI_overflow_handler_t handler;
    int handle;
    long long vector;
};

static struct call take_call(const struct bucket *bucket)
{
    for (struct watches *watches = first_own(bucket); watches; watches = next_own(watches)) {
        for (struct watch *watch = watches->list; watch < watches->list + watches->count; watch++) {
            if (watch->calls_due == 0)
                continue;
            watch->calls_due--;
            return (struct call){watches->handler, watches->handle,
                                 (long long)(1ULL << watch->position)};
        }
    }
    return (struct call){0};
}

static void note_handler(bool is_inside)
{
    threads_in_handlers += is_inside - is_in_handler;
    is_in_handler = is_inside;
}

static void deliver(struct bucket *bucket, void *address, void *context)
{
    for (struct watches *watches = first_own(bucket); watches; watches = next_own(watches)) {
        examine(watches, (uintptr_t)address);
    }
    /* Unlocked, since the program's handler may stop or destroy any set. */
    note_handler(true);
    for (struct call call; !is_finished && (call = take_call(bucket)).handler;) {
        lock_drop(&bucket->lock);
        CALL_PROGRAM(call.handler, call.handle, address, call.vector, context);
        lock_take(&bucket->lock);
    }
    note_handler(false);
}

/* The thresholds stay passed, and a later wakeup finds them. */
static void postpone(const struct bucket *bucket)
{
    bool is_due = false;
    for (struct watches *watches = first_own(bucket); watches; watches = next_own(watches))
        is_due |= take_values_at_wakeup(watches) && backlog_in_values(watches) != BACKLOG_NONE;
    if (is_due)
        wakeup_remind();
}

static void on_wakeup(void *address, void *context, bool is_guarded)
{
    struct bucket *bucket = bucket_of(thread_token());
    lock_take(&bucket->lock);
    suspend_own(bucket, true);
    wakeups++;
    if (is_guarded)
        postpone(bucket);
    else
        deliver(bucket, address, context);
    suspend_own(bucket, false);
    lock_drop(&bucket->lock);
}

static void disarm(struct watches *watches)
{
    LIST_REMOVE(watches, link);
    watches->thread = 0;
    if (watches->has_timer)
        wakeup_stop_timer(watches->timer);
}

/* A later thread may get the same token, and must not get these sets' calls. */
static void end_thread(void)
{
    struct bucket *bucket = bucket_of(thread_token());
    lock_take(&bucket->lock);
    for (struct watches *watches; (watches = first_own(bucket));)
        disarm(watches);
    note_handler(false);
    lock_drop(&bucket->lock);
}

static int prepare_thread(void)
{
    library_lock();
    wakeup_install(on_wakeup);
    library_unlock();
    return life_watch_thread();
}

/* With interruptions blocked. Our own handlers block signals too, but only until they return. */
static bool is_blocked(int signal)
{
    return interruptions_were_blocked(signal) && !is_in_handler;
}

static int prepare(struct watches *watches, const struct event_set *set)
{
    if (!take_values(watches, set))
        return lease_explain_loss(set->lease);
    const bool counts_others = request_counts_others(&set->request);
    bool needs_timer = set->request.multiplexed;
    for (uint32_t i = 0; i < watches->count; i++) {
        struct watch *watch = &watches->list[i];
        if (watch->histogram && counts_others)
            return FAIL(PAPI_EINVAL,
                        "A profile knows only where its own thread is, and this set counts others. "
                        "Give each thread a set that is not attached and does not inherit.");
        watch->position = (uint32_t)set_position_of(set, watch->code);
        watch->passed = thresholds_passed(watches, watch);
        needs_timer = needs_timer || watch->by_timer;
    }
    watches->stays_suspended = watches->was_woken = false;
    watches->began_blocked = is_blocked(WAKEUP_SIGNAL);
    watches->began_guarded = is_blocked(GUARD_SIGNAL);

    int result = prepare_thread();
    const struct overflow_timer timer = overflow_timer();
    const bool real_time = counts_others || timer.clock == ITIMER_REAL;
    if (result == PAPI_OK && needs_timer)
        result = wakeup_start_timer(timer.nanoseconds, real_time, &watches->timer);
    watches->has_timer = needs_timer && result == PAPI_OK;
    return result;
}

int overflow_arm(struct event_set *set)
{
    struct watches *watches = set->watches;
    const int result = prepare(watches, set);
    if (result != PAPI_OK)
        return result;
    struct bucket *bucket = bucket_of(thread_token());
    lock_take(&bucket->lock);
    watches->set = set;
    watches->thread = thread_token();
    LIST_INSERT_HEAD(&bucket->armed, watches, link);
    lock_drop(&bucket->lock);
    return PAPI_OK;
}

static enum backlog backlog_of(struct watches *watches, const struct event_set *set)
{
    return take_values(watches, set) ? backlog_in_values(watches) : BACKLOG_NONE;
}

#define SIGNAL_BLOCKED                                                                             \
    "the thread blocks SIGURG, by which they arrive. Leave that signal and SIGRTMIN+2 out "        \
    "of its mask"
#define GUARD_BLOCKED                                                                              \
    "the thread has blocked SIGRTMIN+2, which holds them back, since the start. Leave that "       \
    "signal out of its mask"
#define SIGNAL_TAKEN                                                                               \
    "the program replaced the handler of SIGURG, by which they arrive. Install its own before "    \
    "PAPI_start, or pass the signal on"

/* Another thread's mask cannot be asked, nor can it be woken in time. */
static const char *why_other_thread_missed(struct watches *watches, const struct event_set *set)
{
    const char *cause = watches->began_blocked   ? SIGNAL_BLOCKED
                        : watches->began_guarded ? GUARD_BLOCKED
                        : !wakeup_is_installed() ? SIGNAL_TAKEN
                                                 : NULL;
    return cause && !watches->was_woken && backlog_of(watches, set) != BACKLOG_NONE ? cause : NULL;
}

const char *overflow_make_last_calls(const struct event_set *set)
{
    struct watches *watches = set->watches;
    if (!(set->state & STATE_RUNNING))
        return NULL;
    const uintptr_t thread = watches->thread;
    struct bucket *bucket = bucket_of(thread);
    const char *cause = NULL;
    bool must_arrive = false;
    lock_take(&bucket->lock);
    if (watches->thread == thread_token()) {
        watches->stays_suspended = true;
        lease_suspend(set->lease, true);
        const enum backlog backlog = backlog_of(watches, set);
        /* A profiler blocks the guard around a stop in order to get no more calls. */
        const bool is_guarded = is_blocked(GUARD_SIGNAL);
        if (is_blocked(WAKEUP_SIGNAL) && backlog != BACKLOG_NONE)
            cause = backlog == BACKLOG_CALLS || wakeup_is_pending() ? SIGNAL_BLOCKED : NULL;
        else if (is_guarded && backlog != BACKLOG_NONE)
            cause = watches->began_guarded && !watches->was_woken ? GUARD_BLOCKED : NULL;
        else if (backlog != BACKLOG_NONE && !is_in_handler)
            must_arrive = !wakeup_is_installed();
        if ((backlog == BACKLOG_CALLS && !is_guarded) || must_arrive)
            wakeup_raise();
    } else {
        cause = why_other_thread_missed(watches, set);
    }
    const unsigned earlier_wakeups = wakeups;
    /* The signal arrives here. */
    lock_drop(&bucket->lock);
    return must_arrive && wakeups == earlier_wakeups ? SIGNAL_TAKEN : cause;
}

void overflow_disarm(const struct event_set *set)
{
    struct watches *watches = set->watches;
    const uintptr_t thread = watches ? watches->thread : 0;
    if (!thread)
        return;
    struct bucket *bucket = bucket_of(thread);
    lock_take(&bucket->lock);
    if (watches->thread)
        disarm(watches);
    lock_drop(&bucket->lock);
}

void overflow_finish(void)
{
    /* Not for ever: a handler may have jumped out, or be waiting for the caller. */
    enum { PATIENCE_MILLISECONDS = 1000, MILLISECOND = 1000000 };
    is_finished = true;
    for (int i = 0; i < PATIENCE_MILLISECONDS && threads_in_handlers > is_in_handler; i++)
        nanosleep(&(struct timespec){.tv_nsec = MILLISECOND}, NULL);
}

static void before_fork(void)
{
    for (size_t i = 0; i < BUCKETS; i++)
        lock_take(&buckets[i].lock);
}

/* A child has neither its parent's timers nor its counters. */
static void after_fork(bool in_child)
{
    if (in_child)
        threads_in_handlers = is_in_handler;
    for (size_t i = 0; i < BUCKETS; i++) {
        for (struct watches *watches; in_child && (watches = LIST_FIRST(&buckets[i].armed));) {
            LIST_REMOVE(watches, link);
            watches->thread = 0;
        }
        lock_drop(&buckets[i].lock);
    }
}

const struct life_part overflow_life = {
    .before_fork = before_fork, .after_fork = after_fork, .end_thread = end_thread};
