/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/cache.h"

void cache_create(struct cache *cache, struct geometry geometry, uint64_t *mirror)
{
    const size_t count = (size_t)geometry.sets * geometry.ways;
    cache->geometry = geometry;
    cache->lines = VG_(malloc)("papillon.cache", count * sizeof *cache->lines);
    cache->mirror = mirror;
    for (size_t i = 0; i < count; i++)
        cache->lines[i] = NO_LINE;
}

void cache_destroy(struct cache *cache)
{
    VG_(free)(cache->lines);
}

void cache_reflect(const struct cache *cache)
{
    for (size_t set = 0; set < cache->geometry.sets; set++)
        cache->mirror[set] = cache->lines[set * cache->geometry.ways];
}
