#include "sources/host/host_lease.h"

#include <errno.h>

#include "sources/host/host_refusal.h"
#include "sources/host/readings.h"
#include "system/clock.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/thread_token.h"

/*
 * The totals are the lease's own sums of what the counters gained between readings, so they
 * outlast any wrap. They stand still from a stop to the next acquire, as can_suspend asks.
 */
struct host_lease {
    struct lease base;
    unsigned generation;
    _Atomic struct host_failure failure; /* the latest */
    uint32_t count;
    uint32_t total_count;
    int64_t reuse_nanoseconds;
    /* Guards the rest. Two readings that were summed out of order would look like a wrap. */
    pthread_mutex_t lock;
    bool is_counting; /* its files are open, and no count is lost */
    int64_t read_at;
    struct readings *readings;
    struct reading *taken;
    struct tally {
        struct wanted_counter wanted;
        struct reading latest;
        uint64_t total;
    } tallies[];
};

static const struct host_counter *counter_of(const struct tally *tally)
{
    return tally->wanted.encoding;
}

static enum host_fault advance(struct tally *tally, struct reading now, int64_t elapsed)
{
    const struct host_counter *counter = counter_of(tally);
    const struct reading before = tally->latest;
    tally->latest = now;
    if (host_counter_is_level(counter)) {
        tally->total = now.value;
        return HOST_NO_FAULT;
    }
    if (now.identity != before.identity)
        return HOST_RESET;
    uint64_t gain = 0;
    const enum host_fault fault =
        host_counter_gain(counter, before.value, now.value, elapsed, &gain);
    tally->total += gain;
    return fault;
}

/* If it begins, what was counted since the latest reading is left out. */
static struct host_failure update(struct host_lease *lease, bool begins)
{
    const int64_t now = clock_real_nanoseconds();
    const int64_t elapsed = begins ? 0 : now - lease->read_at;
    if (!begins && elapsed < lease->reuse_nanoseconds)
        return (struct host_failure){.fault = HOST_NO_FAULT};
    struct host_failure failure = readings_take(lease->readings, lease->taken);
    if (failure.fault)
        return failure;
    lease->read_at = now;
    for (uint32_t i = 0; i < lease->count && !failure.fault; i++) {
        if (begins)
            lease->tallies[i].latest = lease->taken[i];
        failure.fault = (uint16_t)advance(&lease->tallies[i], lease->taken[i], elapsed);
        failure.counter = (uint16_t)i;
    }
    return failure;
}

/* The lock's holder may be left behind by a fork, or wait for one that calls the program. */
static enum host_fault enter(struct host_lease *lease)
{
    if (lease->generation != life_generation())
        return HOST_FORKED;
    if (life_is_inside_fork())
        return pthread_mutex_trylock(&lease->lock) == 0 ? HOST_NO_FAULT : HOST_BUSY;
    pthread_mutex_lock(&lease->lock);
    return HOST_NO_FAULT;
}

static bool take_totals(struct host_lease *lease, const uint64_t *origin, uint64_t *counts)
{
    if (!lease->is_counting)
        return false;
    const struct host_failure failure = update(lease, false);
    if (failure.fault) {
        lease->failure = failure;
        lease->is_counting = !host_fault_is_final(failure.fault);
        return false;
    }
    for (uint32_t i = 0; i < lease->count; i++)
        counts[i] = lease->tallies[i].total - (lease->tallies[i].wanted.is_level ? 0 : origin[i]);
    for (uint32_t i = lease->count; i < lease->total_count; i++)
        counts[i] = 0;
    return true;
}

__attribute__((hot)) static bool take_snapshot(struct lease *base, const uint64_t *origin,
                                               uint64_t *counts)
{
    struct host_lease *lease = (struct host_lease *)base;
    const int saved_errno = errno;
    interruptions_block();
    const enum host_fault fault = enter(lease);
    const bool whole = !fault && take_totals(lease, origin, counts);
    if (fault)
        lease->failure = (struct host_failure){.fault = (uint16_t)fault};
    else
        pthread_mutex_unlock(&lease->lock);
    interruptions_allow();
    errno = saved_errno;
    return whole;
}

static int refuse(const struct host_lease *lease, struct host_failure failure, int code)
{
    return host_refuse(&lease->tallies[failure.counter].wanted, failure, code);
}

static int explain_loss(const struct lease *base)
{
    const struct host_lease *lease = (const struct host_lease *)base;
    return refuse(lease, lease->failure, PAPI_ECLOST);
}

/* These events are the whole host's, so what an overflow's handler does counts like the rest. */
static void suspend(struct lease *base, bool suspended)
{
    (void)base, (void)suspended;
}

static void release(struct lease *base)
{
    struct host_lease *lease = (struct host_lease *)base;
    readings_destroy(lease->readings);
    free(lease);
}

static const struct lease_operations operations = {
    .suspend = suspend, .explain_loss = explain_loss, .release = release};

static struct host_lease *create_lease(const struct request *request)
{
    struct host_lease *lease =
        calloc(1, sizeof *lease + request->count * (sizeof(struct tally) + sizeof(struct reading)));
    if (!lease || !(lease->readings = readings_create(request))) {
        free(lease);
        return NULL;
    }
    lease->base.snapshot = take_snapshot;
    lease->base.operations = &operations;
    lease->base.blocks_interruptions = true;
    lease->generation = life_generation();
    lease->count = request->count;
    lease->total_count = (uint32_t)request_total_count(request);
    lease->reuse_nanoseconds = INT64_MAX;
    lease->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    lease->taken = (struct reading *)&lease->tallies[request->count];
    for (uint32_t i = 0; i < request->count; i++) {
        lease->tallies[i].wanted = request->counters[i];
        if (counter_of(&lease->tallies[i])->reuse_nanoseconds < lease->reuse_nanoseconds)
            lease->reuse_nanoseconds = counter_of(&lease->tallies[i])->reuse_nanoseconds;
    }
    return lease;
}

/* The device may have been replaced since the files were opened. */
static struct host_failure begin(struct host_lease *lease)
{
    if (lease->is_counting && !update(lease, true).fault)
        return (struct host_failure){.fault = HOST_NO_FAULT};
    const struct host_failure failure = readings_open(lease->readings);
    return failure.fault ? failure : update(lease, true);
}

int host_lease_acquire(const struct request *request, struct lease **base)
{
    if (!*base && !(*base = (struct lease *)create_lease(request)))
        return FAIL_NO_MEMORY();
    struct host_lease *lease = (struct host_lease *)*base;
    lease->base.ready_for = 0;
    interruptions_block();
    /* A child shares the position in each open file with its parent, so it opens its own. */
    if (lease->generation != life_generation()) {
        lease->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        lease->is_counting = false;
        lease->generation = life_generation();
    }
    struct host_failure failure = {.fault = (uint16_t)enter(lease)};
    if (!failure.fault) {
        failure = begin(lease);
        lease->is_counting = !failure.fault;
        if (failure.fault)
            lease->failure = failure;
        pthread_mutex_unlock(&lease->lock);
    }
    interruptions_allow();
    if (failure.fault)
        return refuse(lease, failure, PAPI_ENOEVNT);
    /* Otherwise a start could reuse a reading, and count what came before it. */
    if (!request->can_suspend && lease->reuse_nanoseconds == 0)
        lease->base.ready_for = thread_token();
    return PAPI_OK;
}

/* The counters do not compete, and every option of a set suits them. */
int host_lease_check(const struct request *request, uint32_t known_good)
{
    const struct request added = {.counters = request->counters + known_good,
                                  .count = request->count - known_good};
    struct lease *trial = NULL;
    const int result = host_lease_acquire(&added, &trial);
    lease_release(trial);
    return result;
}
