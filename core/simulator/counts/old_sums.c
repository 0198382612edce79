#include "simulator/counts/old_sums.h"

#include <stdbool.h>
#include <string.h>

#include "simulator/common/counters.h"

static unsigned shape_of(unsigned old_shape)
{
    if (old_shape == OLD_SHAPES - 1)
        return SIM_X87;
    return SIM_FP_SHAPE(SIM_SINGLE + old_shape / OLD_WIDTHS, old_shape % OLD_WIDTHS);
}

static uint16_t with_newer_shapes(unsigned shapes)
{
    for (unsigned precision = SIM_SINGLE; precision <= SIM_DOUBLE; precision++)
        if (shapes >> SIM_FP_SHAPE(precision, SIM_128) &
            shapes >> SIM_FP_SHAPE(precision, SIM_256) & 1)
            shapes |= 1U << SIM_FP_SHAPE(precision, SIM_512);
    for (unsigned width = 0; width < SIM_FP_WIDTHS; width++)
        if (shapes >> SIM_FP_SHAPE(SIM_SINGLE, width) & shapes >> SIM_FP_SHAPE(SIM_DOUBLE, width) &
            1)
            shapes |= 1U << SIM_FP_SHAPE(SIM_HALF, width);
    return (uint16_t)shapes;
}

struct sim_sum old_sum_convert(const struct old_sum *old)
{
    struct sim_sum sum = {
        .weights = {
            [SIM_TLB_MISSES] = old->tlb_misses, [SIM_MISPREDICTIONS] = old->mispredictions}};
    memcpy(sum.weights, old->exact, sizeof old->exact);
    memcpy(sum.weights + SIM_L1_READS, old->caches, sizeof old->caches);

    /* Its weights were either each instruction's flops, or all the same. */
    bool counts_flops = true;
    uint8_t common_weight = 0;
    for (unsigned kind = 0; kind < SIM_FP_KINDS; kind++) {
        for (unsigned old_shape = 0; old_shape < OLD_SHAPES; old_shape++) {
            const unsigned shape = shape_of(old_shape);
            if (!old->fp[kind][old_shape])
                continue;
            common_weight = old->fp[kind][old_shape];
            counts_flops &= common_weight == flops_in_lane(kind) * lanes_of_shape(shape);
            sum.fp_kinds |= (uint16_t)(1U << kind);
            sum.fp_shapes |= (uint16_t)(1U << shape);
        }
    }
    sum.fp_shapes = with_newer_shapes(sum.fp_shapes);
    sum.flop_weight = counts_flops;
    sum.fp_instruction_weight = counts_flops ? 0 : common_weight;
    return sum;
}
