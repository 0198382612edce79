/* Which instructions are floating-point arithmetic, and of what sort. */
#ifndef SIMULATOR_DECODING_ARITHMETIC_H
#define SIMULATOR_DECODING_ARITHMETIC_H

#include <stdbool.h>

#include "simulator/decoding/decoded.h"
#include "simulator/protocol.h"

struct arithmetic {
    uint8_t kind;  /* enum sim_fp_kind */
    uint8_t shape; /* SIM_FP_SHAPE or SIM_X87 */
    uint8_t mask;  /* the number of the mask register that chooses its lanes, or 0 */
    /* How many bits of that register count, up to 32, or 0 without a mask. */
    uint8_t mask_bits;
    /* The lanes that it works on for each of those bits, or in all if it has no mask. */
    uint8_t lanes;
};

/* Returns false for any other instruction. */
bool arithmetic_of(const struct decoded *decoded, struct arithmetic *arithmetic);

#endif
