/*
 * One level of the caches, of any shape, as a pass that takes requests from above and leaves those
 * for the level below. The requests to the first level are the records themselves.
 */
#ifndef SIMULATOR_MODELS_LEVEL_H
#define SIMULATOR_MODELS_LEVEL_H

#include "simulator/models/cache.h"
#include "simulator/models/combiner.h"
#include "simulator/models/request.h"

/* The fast path takes this many requests at once, each of which may lead to a miss and marks. */
enum { LEVEL_BATCH = 64, MAX_CONSEQUENCES = LEVEL_BATCH * (1 + MAX_LINES_IN_ACCESS) };
_Static_assert(MAX_CONSEQUENCES >= 1 << (SIM_MAX_LINE_BITS - SIM_MIN_LINE_BITS),
               "the plain path may write back each small line in a large one");

struct level {
    uint32_t number;        /* from 1 */
    struct cache caches[2]; /* for data and for fetches, which are the same below L1 */
    uint32_t line_bits_above;
    bool has_fast_path; /* needs one sliced cache, and one size of line throughout the machine */
    struct combiner combiner;
    uint64_t passed_on[MAX_RECORDS_IN_RUN + MAX_CONSEQUENCES];
    uint64_t sites[MAX_RECORDS_IN_RUN + MAX_CONSEQUENCES]; /* of those, for a profile */
};

/*
 * Serves requests until none is left or the level has no room for more consequences, and counts
 * them. Returns the requests for the next level, which last until the next call.
 */
struct requests level_run(struct level *level, struct requests *requests,
                          uint64_t counters[SIM_COUNTERS]);

#endif
