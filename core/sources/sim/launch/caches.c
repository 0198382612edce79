/*
 * The shapes that the simulator's caches can have, those that they have by default, and
 * a rank's share of the last one.
 */
#include "system/caches.h"
#include "simulator/common/cache_share.h"
#include "simulator/protocol.h"
#include "sources/simulation.h"
#include "system/files.h"
#include "system/ranges.h"

#define SYSFS_CPUS "/sys/devices/system/cpu"

enum { MAX_WAYS = 1024, MAX_LINES = 1 << 24 };

static const struct {
    int level;
    enum cache_kind kind;
    struct cache_shape common;
} known[MODELLED_CACHES] = {
    [MODELLED_L1D] = {1, CACHE_DATA, {32 << 10, 8, 64}},
    [MODELLED_L1I] = {1, CACHE_INSTRUCTION, {32 << 10, 8, 64}},
    [MODELLED_L2] = {2, CACHE_UNIFIED, {1 << 20, 16, 64}},
    [MODELLED_L3] = {3, CACHE_UNIFIED, {32 << 20, 16, 64}},
};

static bool is_power_of_two(uint64_t number)
{
    return __builtin_popcountll(number) == 1;
}

const char *simulation_check_cache(enum modelled_cache cache, const struct cache_shape *shape)
{
    if (!is_power_of_two(shape->line) || shape->line < 1 << SIM_MIN_LINE_BITS ||
        shape->line > 1 << SIM_MAX_LINE_BITS)
        return "the line size must be a power of two from 16 to 4096";
    if (shape->ways == 0 || shape->ways > MAX_WAYS)
        return "there must be 1 to 1024 ways";
    if (shape->size == 0 || shape->size % (shape->ways * shape->line) != 0)
        return "the size must be a multiple of the ways times the line size";
    if (shape->size / shape->line > MAX_LINES)
        return "a cache can have at most 16M lines";
    const uint64_t sets = shape->size / shape->line / shape->ways;
    if (known[cache].level == 1 && (!is_power_of_two(sets) || sets > SIM_MAX_L1_SETS))
        return "in L1, the size over the ways and the line size must be a power of two up to 4096";
    return NULL;
}

void simulation_default_caches(struct cache_shape caches[MODELLED_CACHES])
{
    struct host_cache host[MAX_HOST_CACHES];
    const size_t count = host_caches(0, host);
    for (enum modelled_cache i = 0; i < MODELLED_CACHES; i++) {
        caches[i] = known[i].common;
        for (const struct host_cache *cache = host; cache < host + count; cache++) {
            const struct cache_shape shape = {cache->size, cache->ways, cache->line};
            if (cache->level == known[i].level && cache->kind == known[i].kind &&
                shape.size <= MAX_MODELLED_CACHE_SIZE && !simulation_check_cache(i, &shape))
                caches[i] = shape;
        }
    }
}

uint32_t simulation_count_last_caches(void)
{
    const int level = known[MODELLED_L3].level;
    char cpus[RANGES_TEXT_SIZE];
    file_read(cpus, sizeof cpus, SYSFS_CPUS "/online");
    const int online = ranges_count(cpus);
    for (int entry = 0; entry < MAX_HOST_CACHES && online > 0; entry++) {
        if (file_read_integer(0, SYSFS_CPUS "/cpu0/cache/index%d/level", entry) != level)
            continue;
        file_read(cpus, sizeof cpus, SYSFS_CPUS "/cpu0/cache/index%d/shared_cpu_list", entry);
        const int sharers = ranges_count(cpus);
        if (sharers > 0)
            return (uint32_t)((online + sharers - 1) / sharers);
    }
    return 1;
}

uint32_t simulation_share_last_cache(struct cache_shape caches[MODELLED_CACHES])
{
    const uint32_t sharers = ranks_per_cache(simulation_count_last_caches());
    struct cache_shape *last = &caches[MODELLED_L3];
    const uint64_t set_size = last->ways * last->line;
    last->size = share_of_sets((uint32_t)(last->size / set_size), sharers) * set_size;
    return sharers;
}
