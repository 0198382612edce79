#include "sources/sim/sim_lease.h"

#include <string.h>

#include "sources/sim/requests.h"
#include "system/error.h"
#include "system/wakeup.h"

/*
 * It is never ready for a start without acquire, which tells the simulator the thread. That costs
 * no count, since the simulator leaves the library out.
 */
struct sim_lease {
    struct lease base;
    sim_hold hold;
    bool counts_process;
    unsigned generation;
    uint32_t count;
    uint32_t total_count;
    uint32_t alarm_count;
    sim_alarm alarms[MAX_COUNTERS];
    uint32_t periods[MAX_COUNTERS];
    /*
     * It rises at each pause and resumption, and is odd during a pause. Each writes only the array
     * that readers do not use until then, so a reader in another thread never waits.
     */
    atomic_uint phase;
    uint64_t skipped[MAX_COUNTERS]; /* what the sums gained during pauses */
    uint64_t paused_at[MAX_COUNTERS];
    struct sim_sum sums[];
};

int sim_lease_check(const struct request *request, uint32_t known_good)
{
    if (known_good == request->count)
        return PAPI_OK;
    const char *label = request->counters[known_good].label;
    if (!(request->scope.domain & PAPI_DOM_USER))
        return FAIL(PAPI_EINVAL_DOM,
                    "%.200s cannot be counted: the simulator sees user mode only. Add "
                    "PAPI_DOM_USER to the domain.",
                    label);
    TRY(request_check_process(request));
    if (request->scope.granularity == PAPI_GRN_SYS)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: the simulator counts threads, not CPUs. Use "
                    "PAPI_GRN_THR or PAPI_GRN_PROC.",
                    label);
    if (target_is_remote(&request->target) || request->target.has_cpu)
        return FAIL(
            PAPI_ENOSUPP,
            "%.200s cannot be counted: a simulated set neither attaches nor inherits. "
            "Count all threads with PAPI_GRN_PROC, or whole programs with `papi stat --sim`.",
            label);
    return PAPI_OK;
}

static bool is_paused(unsigned phase)
{
    return phase % 2;
}

static void read_running_sums(const struct sim_lease *lease, uint64_t *totals)
{
    if (lease->counts_process)
        requests_read_process(lease->sums, lease->count, totals);
    else
        requests_read(lease->hold, lease->sums, lease->count, totals);
    for (uint32_t i = 0; i < lease->count; i++)
        totals[i] -= lease->skipped[i];
}

static void read_sums(const struct sim_lease *lease, uint64_t *totals)
{
    unsigned phase;
    do {
        phase = lease->phase;
        if (is_paused(phase))
            memcpy(totals, lease->paused_at, lease->count * sizeof *totals);
        else
            read_running_sums(lease, totals);
        /* The simulator runs only on x86-64, whose loads keep their order. */
        atomic_signal_fence(memory_order_acquire);
    } while (phase != lease->phase);
}

static bool take_snapshot(struct lease *base, const uint64_t *origin, uint64_t *counts)
{
    const struct sim_lease *lease = (const struct sim_lease *)base;
    if (lease->generation != life_generation())
        return false;
    read_sums(lease, counts);
    for (uint32_t i = 0; i < lease->count; i++)
        counts[i] -= origin[i];
    for (uint32_t i = lease->count; i < lease->total_count; i++)
        counts[i] = 0;
    return true;
}

static void clear_alarms(struct sim_lease *lease)
{
    while (lease->alarm_count)
        requests_clear_alarm(lease->alarms[--lease->alarm_count]);
}

/* Totals and periods go on from where the last pause left them. */
static void resume_sums(struct sim_lease *lease)
{
    if (!is_paused(lease->phase))
        return;
    requests_read(lease->hold, lease->sums, lease->count, lease->skipped);
    for (uint32_t i = 0; i < lease->count; i++) {
        const uint32_t period = lease->periods[i];
        lease->skipped[i] -= lease->paused_at[i];
        if (period)
            lease->alarms[lease->alarm_count++] = requests_set_alarm(
                &lease->sums[i], period, period - lease->paused_at[i] % period, WAKEUP_SIGNAL);
    }
    lease->phase++;
}

static void pause_sums(struct lease *base)
{
    struct sim_lease *lease = (struct sim_lease *)base;
    clear_alarms(lease);
    if (is_paused(lease->phase))
        return;
    read_running_sums(lease, lease->paused_at);
    lease->phase++;
}

static void suspend(struct lease *base, bool suspended)
{
    if (suspended)
        pause_sums(base);
    else
        resume_sums((struct sim_lease *)base);
}

static int explain_loss(const struct lease *base)
{
    (void)base;
    return lease_refuse_inherited();
}

static void release(struct lease *base)
{
    struct sim_lease *lease = (struct sim_lease *)base;
    clear_alarms(lease);
    requests_release(lease->hold);
    free(lease);
}

static const struct lease_operations operations = {pause_sums, suspend, explain_loss, release};

static struct sim_lease *create_lease(const struct request *request)
{
    struct sim_lease *lease = calloc(1, sizeof *lease + request->count * sizeof *lease->sums);
    if (!lease)
        return NULL;
    lease->base.snapshot = take_snapshot;
    lease->base.operations = &operations;
    lease->base.needs_pause = request->can_suspend;
    lease->phase = request->can_suspend;
    lease->counts_process = request_counts_process(request);
    lease->count = request->count;
    lease->total_count = (uint32_t)request_total_count(request);
    for (uint32_t i = 0; i < request->count; i++)
        lease->sums[i] = *(const struct sim_sum *)request->counters[i].encoding;
    return lease;
}

int sim_lease_acquire(const struct request *request, struct lease **base)
{
    if (!*base && !(*base = (struct lease *)create_lease(request)))
        return FAIL_NO_MEMORY();
    struct sim_lease *lease = (struct sim_lease *)*base;
    lease->generation = life_generation();
    const sim_hold earlier = lease->hold;
    lease->hold = requests_hold(lease->sums, lease->count);
    if (earlier)
        requests_release(earlier);
    for (uint32_t i = 0; i < lease->count; i++)
        lease->periods[i] = request->counters[i].period;
    return PAPI_OK;
}
