/* One set-associative cache that evicts its least recently used line. A TLB is one too. */
#ifndef SIMULATOR_MODELS_CACHE_H
#define SIMULATOR_MODELS_CACHE_H

#include "simulator/models/set.h"
#include "simulator/protocol.h"

struct cache {
    struct geometry geometry;
    bool is_sliced;
    uint64_t reciprocal; /* 2^64 over the number of sets, or 0 for a power of two */
    void *sets;
};

/* Fails without memory. Pages are touched only as their sets come into use. */
bool cache_create(struct cache *cache, struct geometry geometry, bool has_fast_paths);
/* Also takes a cache that is zeroed or failed to be created. */
void cache_destroy(struct cache *cache);

/* A line is an address shifted right by the geometry's line bits. */

/* Makes the line the latest of its set, and dirty if written. */
struct finding cache_touch(const struct cache *cache, uint64_t line, bool writes);
/* Makes the line dirty if it is present, without using it. Returns whether it was dirty. */
bool cache_mark(const struct cache *cache, uint64_t line);
void cache_drop(const struct cache *cache, uint64_t line);

static inline uint64_t tag_of(uint64_t line)
{
    return line + 1;
}

static inline uint64_t cache_set_number(const struct cache *cache, uint64_t line)
{
    const uint64_t sets = cache->geometry.sets;
    if (!cache->reciprocal)
        return line & (sets - 1);
    /* The quotient may be one too small. */
    const uint64_t quotient = (uint64_t)((__uint128_t)line * cache->reciprocal >> 64);
    const uint64_t rest = line - quotient * sets;
    return rest < sets ? rest : rest - sets;
}

static inline struct sliced_set *cache_sliced_set(const struct cache *cache, uint64_t line)
{
    return (struct sliced_set *)cache->sets + cache_set_number(cache, line);
}

#endif
