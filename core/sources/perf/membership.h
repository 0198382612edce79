/*
 * Every change to which counters a pool holds. The pool is locked throughout, and only its owner
 * may attach or park.
 */
#ifndef SOURCES_PERF_MEMBERSHIP_H
#define SOURCES_PERF_MEMBERSHIP_H

#include "sources/perf/pool.h"

/* Gives the lease all its counters, running, or none. Other leases keep their totals. */
bool membership_attach(struct pool *pool, struct pool_lease *lease, struct refusal *refusal);

/* Closes nothing yet: see membership_prune. */
void membership_detach(struct pool_lease *lease, enum departure departure);

/* Closes the groups that no lease uses. */
void membership_close_unused(struct pool *pool);

/* Closes every unused counter. Another thread than the owner leaves some for the next start. */
void membership_prune(struct pool *pool);

/*
 * Closes, for a moment, the counters that compete with the spec, and returns whether there were
 * any. Their leases miss only what happens before membership_unpark.
 */
bool membership_park(struct pool *pool, const struct spec *spec);
void membership_unpark(struct pool *pool);

/* Returns the pool's group in which the spec belongs, or NULL. */
struct group *membership_group_for(const struct pool *pool, const struct spec *spec);

#endif
