/* Starts and stops the plan's event set. */
#ifndef CLI_STAT_COUNTERS_H
#define CLI_STAT_COUNTERS_H

#include <sys/types.h>

#include "cli/commands/stat/plan.h"

/* After a failure of any of these, error_sentence has the cause. */

/* Counts the child from its exec on, with all that it starts. */
bool counters_start(const struct plan *plan, pid_t child);
/* How often counters_refresh must run so that no wrap of a counter is missed, or 0. */
int counters_seconds_between_reads(const struct plan *plan);
/* The values are only room. A loss shows at the stop. */
void counters_refresh(const struct plan *plan, long long *values);
/* Gives a value and the share of the time that it was counted, for each slot of the set. */
bool counters_stop(const struct plan *plan, long long *values, double *shares);

/* Whether the events get turns on the PMU while a program holds counters for them too. */
bool counters_fit_twice(const struct plan *plan);

#endif
