#include "simulator/models/cache.h"

#include "simulator/support/kernel.h"

static size_t size_of_sets(const struct cache *cache)
{
    const uint64_t sets = cache->geometry.sets;
    return cache->is_sliced ? with_gaps(sets) * sizeof(struct sliced_set)
                            : sets * cache->geometry.ways * sizeof(uint64_t);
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
