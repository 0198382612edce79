/* The data TLB, which evicts the least recently used page of a set. */
#ifndef SIMULATOR_MODELS_TLB_H
#define SIMULATOR_MODELS_TLB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "simulator/models/site.h"

enum { TLB_SETS = 1 << SIM_TLB_SET_BITS };

/* Zeroed, it is empty. */
struct tlb {
    /* Set by set, with the latest page first. The last stays zero, for fetches and branches. */
    _Alignas(64) uint32_t tags[TLB_SETS * SIM_TLB_WAYS + 1];
};

/* Returns the number of misses. */
uint64_t tlb_run(struct tlb *tlb, const uint64_t *records, size_t count, struct charges charges,
                 bool has_fast_paths);

#endif
