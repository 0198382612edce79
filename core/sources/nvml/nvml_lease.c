#include "sources/nvml/nvml_lease.h"

#include <errno.h>

#include "sources/nvml/gpus.h"
#include "system/error.h"
#include "system/thread_token.h"

struct nvml_lease {
    struct lease base;
    unsigned generation;
    bool holds_gpus;
    bool is_paused;
    atomic_bool is_hurried;
    /* It lasts until the next acquire, since an overflow that met it has halted the whole set. */
    atomic_int failure;
    _Atomic uint32_t failed_counter;
    uint32_t count;
    uint32_t total_count;
    struct gpu_counter *counters;
    const char **labels;
    uint64_t *skipped;   /* if it can suspend: what was counted while it was stopped */
    uint64_t *paused_at; /* the snapshot of the last pause */
    uint64_t room[];
};

static bool is_held(const struct nvml_lease *lease)
{
    return lease->holds_gpus && lease->generation == life_generation();
}

static bool take_snapshot(struct lease *base, const uint64_t *origin, uint64_t *counts)
{
    struct nvml_lease *lease = (struct nvml_lease *)base;
    if (!is_held(lease) || lease->failure)
        return false;
    const int saved_errno = errno;
    uint32_t failed;
    const int result = gpus_read(lease->counters, lease->count, lease->is_hurried, counts, &failed);
    errno = saved_errno;
    if (result != NVML_SUCCESS) {
        lease->failed_counter = failed;
        lease->failure = result;
        base->ready_for = 0;
        return false;
    }
    for (uint32_t i = 0; i < lease->count; i++)
        if (readings[lease->counters[i].reading].is_total)
            counts[i] -= lease->skipped[i] + origin[i];
    for (uint32_t i = lease->count; i < lease->total_count; i++)
        counts[i] = 0;
    return true;
}

/* Puts the event's name before the failure that was recorded last. */
static int blame(const struct nvml_lease *lease, uint32_t counter, int code)
{
    if (code == PAPI_OK)
        return code;
    return FAIL(code, "%.200s cannot be read: %s", lease->labels[counter], error_sentence());
}

static int explain_loss(const struct lease *base)
{
    const struct nvml_lease *lease = (const struct nvml_lease *)base;
    if (!is_held(lease))
        return FAIL(PAPI_ECLOST, "The set was started before fork, and NVML stayed with the "
                                 "parent. Read the GPU there, or fork before the start.");
    error_defer();
    const int code = blame(lease, lease->failed_counter, nvml_refuse(PAPI_ECLOST, lease->failure));
    error_deliver();
    return code;
}

static void pause_totals(struct lease *base)
{
    struct nvml_lease *lease = (struct nvml_lease *)base;
    lease->is_paused = lease->is_paused || take_snapshot(base, closing_origin, lease->paused_at);
}

/* The GPU goes on during a handler. But overflows may come faster than NVML can answer. */
static void suspend(struct lease *base, bool suspended)
{
    ((struct nvml_lease *)base)->is_hurried = suspended;
}

static void release(struct lease *base)
{
    struct nvml_lease *lease = (struct nvml_lease *)base;
    if (is_held(lease))
        gpus_drop();
    free(lease);
}

static const struct lease_operations operations = {pause_totals, suspend, explain_loss, release};

static struct nvml_lease *create_lease(const struct request *request)
{
    const size_t total_count = request_total_count(request);
    struct nvml_lease *lease =
        calloc(1, sizeof *lease + 3 * total_count * sizeof *lease->room +
                      request->count * (sizeof *lease->labels + sizeof *lease->counters));
    if (!lease)
        return NULL;
    lease->base.snapshot = take_snapshot;
    lease->base.operations = &operations;
    lease->base.blocks_interruptions = true;
    lease->base.needs_pause = lease->is_paused = request->can_suspend;
    lease->count = request->count;
    lease->total_count = (uint32_t)total_count;
    lease->skipped = lease->room + total_count;
    lease->paused_at = lease->skipped + total_count;
    lease->labels = (const char **)(lease->paused_at + total_count);
    lease->counters = (struct gpu_counter *)(lease->labels + request->count);
    for (uint32_t i = 0; i < request->count; i++) {
        lease->labels[i] = request->counters[i].label;
        lease->counters[i] = *(const struct gpu_counter *)request->counters[i].encoding;
    }
    return lease;
}

static int resume_totals(struct nvml_lease *lease)
{
    uint64_t *now = lease->room;
    if (!take_snapshot(&lease->base, closing_origin, now))
        return explain_loss(&lease->base);
    for (uint32_t i = 0; i < lease->count; i++)
        lease->skipped[i] += now[i] - lease->paused_at[i];
    lease->is_paused = false;
    return PAPI_OK;
}

int nvml_lease_acquire(const struct request *request, struct lease **base)
{
    if (!*base && !(*base = (struct lease *)create_lease(request)))
        return FAIL_NO_MEMORY();
    struct nvml_lease *lease = (struct nvml_lease *)*base;
    lease->base.ready_for = 0;
    if (!is_held(lease)) {
        lease->generation = life_generation();
        error_defer();
        const int result = blame(lease, 0, gpus_hold());
        lease->holds_gpus = result == PAPI_OK;
        error_deliver();
        TRY(result);
    }
    lease->failure = NVML_SUCCESS;
    lease->is_hurried = false;
    if (lease->is_paused)
        TRY(resume_totals(lease));
    if (!request->can_suspend)
        lease->base.ready_for = thread_token();
    return PAPI_OK;
}
