#include "simulator/counts/demand.h"

#include <stdatomic.h>
#include <string.h>

static _Atomic unsigned demanded;
static struct sim_sum alarm_bound;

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
    return counter == SIM_TLB_MISSES ? MODEL_TLB : MODEL_PREDICTOR;
}

unsigned features_of(const struct sim_sum *sum)
{
    unsigned features = 0;
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        if (sum->weights[counter])
            features |= feature_of(counter);
    return features;
}

unsigned demand_features(void)
{
    return demanded;
}

const struct sim_sum *demand_alarm_bound(void)
{
    return &alarm_bound;
}

bool demand_add(unsigned features)
{
    return features & ~atomic_fetch_or(&demanded, features);
}

static void raise_to(uint8_t *weight, uint8_t least)
{
    if (*weight < least)
        *weight = least;
}

bool demand_add_alarm(const struct sim_sum *sum)
{
    const struct sim_sum before = alarm_bound;
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        raise_to(&alarm_bound.weights[counter], sum->weights[counter]);
    raise_to(&alarm_bound.fp_instruction_weight, sum->fp_instruction_weight);
    raise_to(&alarm_bound.flop_weight, sum->flop_weight);
    alarm_bound.fp_kinds |= sum->fp_kinds;
    alarm_bound.fp_shapes |= sum->fp_shapes;
    return demand_add(FEATURE_ALARMS) || memcmp(&before, &alarm_bound, sizeof before) != 0;
}
