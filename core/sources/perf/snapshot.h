/* Reading the totals of a lease: the fast path. */
#ifndef SOURCES_PERF_SNAPSHOT_H
#define SOURCES_PERF_SNAPSHOT_H

#include "sources/perf/pool.h"

/* As struct lease describes it. */
bool snapshot_take(struct lease *base, uint64_t *totals);

/* For an attached lease, with its pool locked. */
bool snapshot_by_system_call(const struct pool_lease *lease, uint64_t *totals);

int snapshot_explain_loss(const struct lease *base);

static inline size_t snapshot_size(const struct pool_lease *lease)
{
    return (size_t)lease->count * (lease->multiplexed ? TOTALS_PER_TURN : 1) * sizeof(uint64_t);
}

#endif
