/*
 * The first level for the usual shapes, which sees every record and so sets the speed. A table of
 * hints, indexed by a hash of the line, leads straight to the line's place, and a hit only stamps
 * that place with the time. A miss evicts the oldest stamp, and searches its set first only if some
 * line has the same hash.
 */
#ifndef SIMULATOR_MODELS_QUICK_L1_H
#define SIMULATOR_MODELS_QUICK_L1_H

#include "simulator/models/combiner.h"
#include "simulator/models/keys.h"
#include "simulator/models/request.h"

enum {
    QUICK_WAYS = 16,
    QUICK_SETS = 1024, /* of each cache */
    QUICK_PLACES = 2 * QUICK_SETS * QUICK_WAYS,
    QUICK_BATCH = 512,
    QUICK_CONSEQUENCES = MAX_RECORDS_IN_RUN + QUICK_BATCH * (1 + MAX_LINES_IN_ACCESS)
};

struct quick_l1 {
    uint64_t hints[HASHES + 1];
    _Alignas(64) uint64_t batch[QUICK_BATCH + 1]; /* the keys of the records at hand, and an end */

    /* For each place, set by set, first for data and then for fetches. */
    _Alignas(64) uint64_t keys[QUICK_PLACES];
    _Alignas(64) uint16_t stamps[QUICK_PLACES + 1]; /* the last is for branches */

    uint16_t places_with_hash[HASHES]; /* an empty place has the hash 0 */

    uint32_t line_bits;
    struct geometry caches[2]; /* for data and for fetches */
    uint32_t time;
    struct combiner combiner;
    uint64_t passed_on[QUICK_CONSEQUENCES];
    uint64_t sites[QUICK_CONSEQUENCES]; /* of those, for a profile */
};

/*
 * Readies a zeroed level, or fails if the shapes are unusual. It also needs the host's fast
 * paths, and one size of line throughout the machine.
 */
bool quick_l1_prepare(struct quick_l1 *l1, struct geometry data, struct geometry code);

/* As level_run. */
struct requests quick_l1_run(struct quick_l1 *l1, struct requests *records,
                             uint64_t counters[SIM_COUNTERS]);

#endif
