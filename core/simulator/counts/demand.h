/*
 * What translated code has to count. Instructions and flops cost little, and are always counted.
 * Anything else stays on once it is asked for, since each change has all code translated again.
 */
#ifndef SIMULATOR_COUNTS_DEMAND_H
#define SIMULATOR_COUNTS_DEMAND_H

#include <stdbool.h>

#include "simulator/models/machine.h"

/* These go together with enum model. */
enum feature { FEATURE_LOADS_AND_STORES = 8, FEATURE_BRANCHES = 16, FEATURE_ALARMS = 32 };
enum {
    ANY_MODEL = MODEL_CACHES | MODEL_TLB | MODEL_PREDICTOR,
    ANY_DATA_MODEL = MODEL_CACHES | MODEL_TLB,
    ANY_MEMORY_FEATURE = ANY_DATA_MODEL | FEATURE_LOADS_AND_STORES
};

unsigned features_of(const struct sim_sum *sum);
unsigned demand_features(void);
/* A sum that gains at least as much as that of any alarm so far. */
const struct sim_sum *demand_alarm_bound(void);

/* These need the code cache's lock, and return whether its translations are now out of date. */
bool demand_add(unsigned features);
bool demand_add_alarm(const struct sim_sum *sum);

#endif
