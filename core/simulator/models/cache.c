#include "simulator/models/cache.h"

#include "simulator/support/kernel.h"

static size_t size_of_sets(const struct cache *cache)
{
    return cache->geometry.sets *
           (cache->is_sliced ? sizeof(struct sliced_set) : cache->geometry.ways * sizeof(uint64_t));
}

bool cache_create(struct cache *cache, struct geometry geometry, bool has_fast_paths)
{
    *cache = (struct cache){
        .geometry = geometry,
        .is_sliced = has_fast_paths && geometry.ways <= SLICED_WAYS,
        .reciprocal = geometry.sets & (geometry.sets - 1) ? UINT64_MAX / geometry.sets : 0,
    };
    cache->sets = memory_reserve(size_of_sets(cache));
    return cache->sets != NULL;
}

void cache_destroy(struct cache *cache)
{
    memory_release(cache->sets, size_of_sets(cache));
    cache->sets = NULL;
}

static uint64_t *plain_set(const struct cache *cache, uint64_t line)
{
    return (uint64_t *)cache->sets + cache_set_number(cache, line) * cache->geometry.ways;
}

struct finding cache_touch(const struct cache *cache, uint64_t line, bool writes)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        return sliced_set_touch(cache_sliced_set(cache, line), ways, tag_of(line), writes);
    return plain_set_touch(plain_set(cache, line), ways, tag_of(line), writes);
}

bool cache_mark(const struct cache *cache, uint64_t line)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        return sliced_set_mark(cache_sliced_set(cache, line), ways, tag_of(line));
    return plain_set_mark(plain_set(cache, line), ways, tag_of(line));
}

void cache_drop(const struct cache *cache, uint64_t line)
{
    const uint32_t ways = cache->geometry.ways;
    if (cache->is_sliced)
        sliced_set_drop(cache_sliced_set(cache, line), ways, tag_of(line));
    else
        plain_set_drop(plain_set(cache, line), ways, tag_of(line));
}
