/*
 * One level of the caches, as a pass that takes requests from above and leaves those for the level
 * below. The requests to the first level are the records themselves.
 */
#ifndef SIMULATOR_MODELS_LEVEL_H
#define SIMULATOR_MODELS_LEVEL_H

#include "simulator/models/cache.h"
#include "simulator/models/machine.h"

enum {
    COMBINING_BUFFERS = 10,
    /* One request leads to at most a miss and a write-back of each small line in a large one. */
    MAX_CONSEQUENCES = 1 + (1 << (SIM_MAX_LINE_BITS - SIM_MIN_LINE_BITS))
};

struct requests {
    const uint64_t *next;
    const uint64_t *end;
};

struct level {
    uint32_t number;        /* from 1 */
    struct cache caches[2]; /* for data and for fetches, which may be the same */
    uint32_t line_bits_above;
    bool has_fast_path; /* needs sliced caches, and one size of line throughout the machine */
    /* The tags of the lines that non-temporal stores opened last. */
    uint64_t combining[COMBINING_BUFFERS];
    uint32_t oldest_combining;
    uint64_t passed_on[MAX_RECORDS_IN_RUN + MAX_CONSEQUENCES];
};

/*
 * Serves requests until none is left or the level has no room for more consequences, and counts
 * its misses and write-backs. Returns the requests for the next level, valid until the next call.
 */
struct requests level_run(struct level *level, struct requests *requests,
                          uint64_t counters[SIM_COUNTERS]);

#endif
