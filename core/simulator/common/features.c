#include "simulator/common/features.h"

static unsigned feature_of(int counter)
{
    if (counter == SIM_INSTRUCTIONS)
        return 0;
    if (counter <= SIM_STORES)
        return FEATURE_LOADS_AND_STORES;
    if (counter <= SIM_UNCONDITIONAL)
        return FEATURE_BRANCHES;
    if (counter < SIM_TLB_MISSES)
        return MODEL_CACHES;
    if (counter == SIM_TLB_MISSES)
        return MODEL_TLB;
    return counter == SIM_MISPREDICTIONS ? MODEL_PREDICTOR : MODEL_BYTES;
}

unsigned features_of(const struct sim_sum *sum)
{
    unsigned features = 0;
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        if (sum->weights[counter])
            features |= feature_of(counter);
    return features;
}
