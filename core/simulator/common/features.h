/* What the engine must do, beyond counting instructions and flops, to give a sum. */
#ifndef SIMULATOR_COMMON_FEATURES_H
#define SIMULATOR_COMMON_FEATURES_H

#include <stdbool.h>

#include "simulator/models/machine.h"

/* These go together with enum model. */
enum feature {
    FEATURE_LOADS_AND_STORES = 16,
    FEATURE_BRANCHES = 32,
    FEATURE_ALARMS = 64,
    FEATURE_PROFILE = 128, /* each block counts its runs, in place of adding to the totals */
    FEATURE_TOTALS = 256   /* beside a profile */
};
enum {
    ANY_MODEL = MODEL_CACHES | MODEL_TLB | MODEL_PREDICTOR | MODEL_BYTES,
    ANY_DATA_MODEL = MODEL_CACHES | MODEL_TLB | MODEL_BYTES,
    ANY_MEMORY_FEATURE = ANY_DATA_MODEL | FEATURE_LOADS_AND_STORES
};

static inline bool keeps_totals(unsigned features)
{
    return !(features & FEATURE_PROFILE) || (features & FEATURE_TOTALS);
}

unsigned features_of(const struct sim_sum *sum);

#endif
