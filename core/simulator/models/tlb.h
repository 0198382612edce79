/* The data TLB. */
#ifndef SIMULATOR_MODELS_TLB_H
#define SIMULATOR_MODELS_TLB_H

#include <stddef.h>

#include "simulator/models/cache.h"
#include "simulator/models/record.h"

enum { TLB_SETS = 128, TLB_WAYS = 8, TLB_PAGE_BITS = 12 };
#define TLB_GEOMETRY ((struct geometry){TLB_SETS, TLB_WAYS, TLB_PAGE_BITS})

struct tlb {
    struct cache cache;
    uint64_t latest[TLB_SETS]; /* the tag of each set's latest page */
    uint64_t accesses[MAX_RECORDS_IN_RUN];
};

/* Returns the number of misses. */
uint64_t tlb_run(struct tlb *tlb, const uint64_t *records, size_t count);

#endif
