#include "simulator/common/counters.h"

unsigned lanes_of_shape(unsigned shape)
{
    enum { HALVES_IN_128_BITS = 8 };
    const unsigned width = shape % SIM_FP_WIDTHS;
    if (shape == SIM_X87 || width == SIM_SCALAR)
        return 1;
    return (unsigned)HALVES_IN_128_BITS << (width - SIM_128) >> shape / SIM_FP_WIDTHS;
}

static uint64_t sum_arithmetic(const volatile uint64_t *counters, const struct sim_sum *sum)
{
    uint64_t instructions = 0;
    uint64_t flops = 0;
    for (unsigned shape = 0; shape < SIM_FP_SHAPES; shape++) {
        if (!(sum->fp_shapes >> shape & 1))
            continue;
        const unsigned lanes = lanes_of_shape(shape);
        for (unsigned kind = 0; kind < SIM_FP_KINDS; kind++) {
            if (!(sum->fp_kinds >> kind & 1))
                continue;
            const unsigned form = fp_form(kind, shape);
            uint64_t whole = 0;
            for (unsigned stripe = 0; stripe < FP_STRIPES; stripe++)
                whole += counters[COUNTER_WHOLE_FP + stripe * FP_FORMS + form];
            instructions += whole + counters[COUNTER_PARTIAL_FP + form];
            flops += flops_in_lane(kind) * (whole * lanes + counters[COUNTER_LANES + form]);
        }
    }
    return sum->fp_instruction_weight * instructions + sum->flop_weight * flops;
}

uint64_t counters_sum(const volatile uint64_t counters[COUNTERS], const struct sim_sum *sum)
{
    uint64_t total = sum->fp_kinds ? sum_arithmetic(counters, sum) : 0;
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        total += sum->weights[counter] * counters[counter];
    for (int stripe = 0; stripe < STRIPES; stripe++)
        total += sum->weights[SIM_INSTRUCTIONS] * counters[COUNTER_STRIPES + stripe];
    return total;
}
