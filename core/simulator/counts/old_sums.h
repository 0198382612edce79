/* The sums of versions 2 and 3 of the protocol, which statically linked programs still send. */
#ifndef SIMULATOR_COUNTS_OLD_SUMS_H
#define SIMULATOR_COUNTS_OLD_SUMS_H

#include "simulator/protocol.h"

/* Single precision as a scalar, in 128 and in 256 bits; the same for double precision; x87. */
enum { OLD_WIDTHS = 3, OLD_SHAPES = 2 * OLD_WIDTHS + 1 };

struct old_sum {
    uint8_t exact[SIM_UNCONDITIONAL + 1];
    uint8_t fp[SIM_FP_KINDS][OLD_SHAPES];
    uint8_t caches[SIM_FIRST_WRITE_BACK - SIM_L1_READS];
    uint8_t tlb_misses;
    uint8_t mispredictions;
};

/* A sum over all the vector widths, or all the precisions, that it knew takes in the newer ones. */
struct sim_sum old_sum_convert(const struct old_sum *old);

#endif
