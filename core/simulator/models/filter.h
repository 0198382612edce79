/*
 * Most accesses stay in the latest line of a first-level set, and so change nothing. The filter
 * remembers those lines, and leaves only the other accesses to the caches.
 */
#ifndef SIMULATOR_MODELS_FILTER_H
#define SIMULATOR_MODELS_FILTER_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/protocol.h"

enum { FILTER_RULES = 8, FILTER_BATCH = 128 };

struct filter {
    /* For each kind of record, how its address gives a slot of `latest` and a key to find there. */
    struct {
        uint32_t line_bits[FILTER_RULES];
        uint32_t set_mask[FILTER_RULES];
        uint32_t first_slot[FILTER_RULES];
    } rules;
    bool has_fast_path;
    _Alignas(64) uint64_t keys[FILTER_BATCH];
    int32_t slots[FILTER_BATCH];
    /* The sets of L1D, those of L1I, and one that swallows branches. */
    uint64_t latest[2 * SIM_MAX_L1_SETS + 1];
};

/* The filter must be zeroed. */
void filter_prepare(struct filter *filter, struct geometry data, struct geometry code,
                    bool has_fast_paths);

/* Counts reads and writes, moves the records that matter to the front, and says how many do. */
size_t filter_run(struct filter *filter, uint64_t *records, size_t count,
                  uint64_t counters[SIM_COUNTERS]);

#endif
