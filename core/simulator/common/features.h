/* What the engine must do, beyond counting instructions and flops, to give a sum. */
#ifndef SIMULATOR_COMMON_FEATURES_H
#define SIMULATOR_COMMON_FEATURES_H

#include "simulator/models/machine.h"

/* These go together with enum model. */
enum feature { FEATURE_LOADS_AND_STORES = 8, FEATURE_BRANCHES = 16, FEATURE_ALARMS = 32 };
enum {
    ANY_MODEL = MODEL_CACHES | MODEL_TLB | MODEL_PREDICTOR,
    ANY_DATA_MODEL = MODEL_CACHES | MODEL_TLB,
    ANY_MEMORY_FEATURE = ANY_DATA_MODEL | FEATURE_LOADS_AND_STORES
};

unsigned features_of(const struct sim_sum *sum);

#endif
