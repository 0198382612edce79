/*
 * What translated code has to count. Instructions and flops cost little, and are always counted.
 * Anything else stays on once it is asked for, since each change has all code translated again.
 */
#ifndef SIMULATOR_COUNTS_DEMAND_H
#define SIMULATOR_COUNTS_DEMAND_H

#include <stdbool.h>

#include "simulator/common/features.h"

unsigned demand_features(void);
/* A sum that gains at least as much as that of any alarm so far. */
const struct sim_sum *demand_alarm_bound(void);

/* These need the code cache's lock, and return whether its translations are now out of date. */
bool demand_add(unsigned features);
bool demand_add_alarm(const struct sim_sum *sum);

#endif
