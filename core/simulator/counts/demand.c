#include "simulator/counts/demand.h"

#include <stdatomic.h>
#include <string.h>

static _Atomic unsigned demanded;
static struct sim_sum alarm_bound;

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
