/* One set-associative cache that evicts its least recently used line. */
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

/* With these gaps, the sets that a large stride visits do not conflict in the host's own caches. */
static inline uint64_t with_gaps(uint64_t set)
{
    return set + (set >> 5);
}

static inline struct sliced_set *cache_sliced_set(const struct cache *cache, uint64_t line)
{
    return (struct sliced_set *)cache->sets + with_gaps(cache_set_number(cache, line));
}

static inline uint64_t *cache_plain_set(const struct cache *cache, uint64_t line)
{
    return (uint64_t *)cache->sets + cache_set_number(cache, line) * cache->geometry.ways;
}

/* Makes the line the latest of its set, and dirty if written. */
static inline struct finding cache_touch(const struct cache *cache, uint64_t line, bool writes)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        return sliced_set_touch(cache_sliced_set(cache, line), ways, tag_of(line), writes);
    return plain_set_touch(cache_plain_set(cache, line), ways, tag_of(line), writes);
}

/* Makes the line dirty if it is present, without using it. Returns whether it was dirty. */
static inline bool cache_mark(const struct cache *cache, uint64_t line)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        return sliced_set_mark(cache_sliced_set(cache, line), ways, tag_of(line));
    return plain_set_mark(cache_plain_set(cache, line), ways, tag_of(line));
}

static inline void cache_drop(const struct cache *cache, uint64_t line)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        sliced_set_drop(cache_sliced_set(cache, line), ways, tag_of(line));
    else
        plain_set_drop(cache_plain_set(cache, line), ways, tag_of(line));
}

#endif
