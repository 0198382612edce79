/* The loops that compute as fast as a CPU can, and which of them this one can run. */
#ifndef CLI_CEILINGS_FLOP_KERNELS_H
#define CLI_CEILINGS_FLOP_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_FLOP_KERNELS = 24 };

struct flop_kernel {
    /* Makes at least one turn. Every operand starts as 1, so none is ever denormal or infinite. */
    void (*run)(size_t turns);
    uint32_t bits; /* of a vector, or 0 for scalar instructions */
    bool is_double;
    uint32_t fmas, others; /* the instructions of a turn; the others add or multiply */
};

/*
 * Lists them from scalar to the widest, and returns their number, which is 0 on an unknown CPU.
 * Without FMA, they are the ones that an older CPU would run.
 */
size_t list_flop_kernels(bool with_fma, struct flop_kernel kernels[MAX_FLOP_KERNELS]);

static inline uint64_t flops_of_turn(const struct flop_kernel *kernel)
{
    const uint64_t lanes = kernel->bits ? kernel->bits / (kernel->is_double ? 64 : 32) : 1;
    return lanes * (2 * kernel->fmas + kernel->others);
}

#endif
