/* Chooses the events of the second run. After a failure, error_sentence has the cause. */
#ifndef CLI_ROOFLINE_COUNTING_H
#define CLI_ROOFLINE_COUNTING_H

#include "cli/ceilings/ceilings.h"
#include "cli/commands/roofline/work.h"
#include "sources/simulation.h"

/* These fail if this machine's counters cannot count the work of regions, or of functions. */
bool counting_choose_counters(struct counting *counting);
bool counting_can_be_sampled(const struct counting *counting);

void counting_choose_simulator(struct counting *counting,
                               const struct cache_shape caches[MODELLED_CACHES]);
/* Cuts L3 down to what the ceilings found of it, if that is far less, and tells if it did. */
bool counting_fit_caches(struct cache_shape caches[MODELLED_CACHES],
                         const struct ceilings *ceilings);

/* Adds the events that are counted by address. They keep their positions. */
bool counting_add_events(const struct counting *counting, struct address_counts *counts);
/* Returns the names as PAPI_EVENTS takes them, as a new string, or NULL. */
char *counting_list_events(const struct counting *counting);

#endif
