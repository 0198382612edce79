/*
 * For a profile, each instruction has some cells in every thread's sheet. Its site is the number of
 * the cell from which these are counted, and each of its records comes with that.
 */
#ifndef SIMULATOR_MODELS_SITE_H
#define SIMULATOR_MODELS_SITE_H

#include "simulator/protocol.h"

/* Misses and write-backs have one for each level. An instruction lacks those beyond its needs. */
enum cell {
    CELL_FETCH_MISSES = -SIM_CACHE_LEVELS,
    CELL_CORRECTION = 0, /* how much more often it ran than its block was counted */
    CELL_MISPREDICTIONS,
    CELL_TLB_MISSES = CELL_MISPREDICTIONS, /* a conditional branch accesses no data */
    CELL_READ_MISSES,
    CELL_WRITE_MISSES = CELL_READ_MISSES + SIM_CACHE_LEVELS,
    CELL_WRITE_BACKS = CELL_WRITE_MISSES + SIM_CACHE_LEVELS,
    CELL_ELEMENTS =
        CELL_WRITE_BACKS + SIM_CACHE_LEVELS, /* of a string, or the lanes of an access */
    CELL_LANES,                              /* of arithmetic */
    CELLS_OF_SITE
};

/* Where the models charge what a list of records causes. Without a profile, it is zeroed. */
struct charges {
    const uint64_t *sites; /* one for each record */
    uint64_t *cells;
};

static inline struct charges charges_after(struct charges charges, uint64_t records)
{
    if (charges.sites)
        charges.sites += records;
    return charges;
}

#endif
