/* What one execution of an instruction adds to the counters. */
#ifndef SIMULATOR_COMMON_COST_H
#define SIMULATOR_COMMON_COST_H

#include "simulator/protocol.h"

enum effect {
    EFFECT_RETIRES = 1,
    EFFECT_LOADS = 2,
    EFFECT_STORES = 4,
    EFFECT_TAKEN = 8,
    EFFECT_NOT_TAKEN = 16,
    EFFECT_UNCONDITIONAL = 32,
    EFFECT_FELL_THROUGH = 64 /* the branch before, which was counted as taken, was not */
};

struct cost {
    uint8_t effects;
    uint8_t fp_counter; /* or 0 */
};

static const struct {
    enum effect effect;
    enum sim_counter counter;
    int amount;
} effects[] = {
    {EFFECT_RETIRES, SIM_INSTRUCTIONS, 1},   {EFFECT_LOADS, SIM_LOADS, 1},
    {EFFECT_STORES, SIM_STORES, 1},          {EFFECT_TAKEN, SIM_TAKEN, 1},
    {EFFECT_NOT_TAKEN, SIM_NOT_TAKEN, 1},    {EFFECT_UNCONDITIONAL, SIM_UNCONDITIONAL, 1},
    {EFFECT_FELL_THROUGH, SIM_NOT_TAKEN, 1}, {EFFECT_FELL_THROUGH, SIM_TAKEN, -1}};
enum { EFFECT_COUNT = sizeof effects / sizeof *effects };

#endif
