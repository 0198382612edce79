#include "cli/ceilings/hierarchy.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/memory/sweep.h"
#include "cli/support/basics.h"
#include "cli/ui/size.h"

#define FIRST_REACH (24 * MIB)

enum {
    REACH_GROWTH = 8,
    /* If memory is short, so many times the last cache's found size will do. */
    SAFE_MULTIPLE = 8
};

/* A cache as the threads have it. */
struct tier {
    int level;
    uint64_t reported, found;
    uint64_t most, least; /* that a thread may have of it */
};

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static struct tier reported_tier(const struct mem_cache *cache, uint64_t found)
{
    const uint64_t got = found ? found : cache->size;
    const double part = (double)cache->share / (double)cache->size;
    return (struct tier){cache->level, cache->size, lesser(got, cache->size), cache->share,
                         (uint64_t)((double)lesser(got, cache->size) * part)};
}

static const struct mem_level *find_level(const struct mem_level *found, size_t count, int level)
{
    for (size_t i = 0; i < count; i++)
        if (found[i].reported && found[i].reported->level == level)
            return &found[i];
    return NULL;
}

static size_t list_tiers(const struct mem_level *found, size_t found_count,
                         const struct mem_caches *caches, size_t threads, struct tier *tiers)
{
    size_t count = 0;
    for (size_t i = 0; i < caches->count && count + 1 < MAX_CEILING_LEVELS; i++) {
        const struct mem_cache *cache = &caches->levels[i];
        const struct mem_level *level = find_level(found, found_count, cache->level);
        /* A guest gets a core's own caches whole, so a curve that lacks one was disturbed. */
        if (level || cache->level < MEM_FIRST_SHARED_LEVEL)
            tiers[count++] = reported_tier(cache, level ? level->found : 0);
    }
    /* Many Arm machines report no sizes, or none for the cache that all cores share. */
    for (size_t i = 0; i < found_count && count + 1 < MAX_CEILING_LEVELS; i++) {
        const uint64_t size = found[i].found;
        const int level = count ? tiers[count - 1].level + 1 : 1;
        if (!found[i].reported && size > (count ? 2 * tiers[count - 1].most : 0))
            tiers[count++] = (struct tier){level, 0, size, size,
                                           level < MEM_FIRST_SHARED_LEVEL ? size : size / threads};
    }
    return count;
}

/* Well within the cache, whose other users come and go, and yet beyond the one above. */
static uint64_t working_set(const struct tier *tier, const struct tier *above)
{
    if (!above)
        return tier->most / 2 > 2 * KIB ? tier->most / 2 : 2 * KIB;
    const double held = (double)above->most;
    return (uint64_t)fmin(fmax(held + (double)tier->least / 4, 1.5 * held), 4 * held);
}

/* A hypervisor may also report a cache as smaller than it is. */
static uint64_t memory_set(const struct mem_level *found, size_t found_count,
                           const struct mem_caches *caches, size_t threads)
{
    const uint64_t usual = mem_default_max(caches, threads);
    const uint64_t ample = found_count > 1 ? 4 * found[found_count - 2].found / threads : 0;
    return ample > usual ? ample : usual;
}

static void add_level(struct hierarchy *hierarchy, struct bandwidth_ceiling level, uint64_t size)
{
    hierarchy->levels[hierarchy->count] = level;
    hierarchy->working_sets[hierarchy->count++] = (size + KIB - 1) / KIB * KIB;
}

bool hierarchy_choose(const struct mem_level *found, size_t found_count,
                      const struct mem_caches *caches, size_t threads, struct mem_room room,
                      struct hierarchy *hierarchy)
{
    struct tier tiers[MAX_CEILING_LEVELS];
    const size_t count = list_tiers(found, found_count, caches, threads, tiers);
    hierarchy->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct bandwidth_ceiling level = {.reported_bytes = tiers[i].reported,
                                          .found_bytes = tiers[i].found};
        snprintf(level.name, sizeof level.name, "L%hhu", (unsigned char)tiers[i].level);
        add_level(hierarchy, level, working_set(&tiers[i], i ? &tiers[i - 1] : NULL));
    }
    const uint64_t beyond = mem_beyond_caches(caches);
    const uint64_t needed = count ? lesser(beyond, SAFE_MULTIPLE * tiers[count - 1].found) : beyond;
    const uint64_t fits = mem_size_that_fits(room, threads) / 4 * 3;
    if (fits < needed)
        return REFUSE("measuring memory's bandwidth takes %" PRIu64 "M for each thread, and %s "
                      "leaves %" PRIu64 "M. Raise the limit, or use fewer threads",
                      (needed + MIB - 1) / MIB, room.limit, fits / MIB);
    add_level(hierarchy, (struct bandwidth_ceiling){.name = "memory"},
              lesser(memory_set(found, found_count, caches, threads), fits));
    return true;
}

static bool chase_up_to(uint64_t max, struct progress *progress, struct mem_results *results)
{
    *results = (struct mem_results){.plan.options = {.min = 4 * KIB,
                                                     .max = max,
                                                     .tests = {{.operation = MEM_LATENCY}},
                                                     .test_count = 1,
                                                     .threads = 1,
                                                     .seconds = 1}};
    if (!mem_make_plan(&results->plan) || !mem_sweep(results, progress))
        return false;
    mem_find_result_levels(results);
    return true;
}

/* The large sizes take long, and most machines have reached memory well before them. */
static bool chase_until_memory(struct progress *progress, struct mem_results *results)
{
    const uint64_t fits = mem_size_that_fits(mem_room(), 1) / 2 / MIB * MIB;
    uint64_t end = fits > MIB ? fits : MIB;
    for (uint64_t reach = FIRST_REACH;; reach *= REACH_GROWTH) {
        if (!chase_up_to(lesser(reach, end), progress, results))
            return false;
        end = lesser(end, mem_default_max(&results->plan.caches, 1));
        if (reach >= end || results->level_count == 0 ||
            results->levels[results->level_count - 1].is_slow_as_memory)
            return true;
    }
}

/* Other guests can take all of a shared cache for a while, so it gets a second chance. */
static bool search(struct progress *progress, struct mem_results *results)
{
    if (!chase_until_memory(progress, results))
        return false;
    const struct mem_caches *caches = &results->plan.caches;
    return caches->count == 0 ||
           find_level(results->levels, results->level_count,
                      caches->levels[caches->count - 1].level) ||
           chase_until_memory(progress, results);
}

bool hierarchy_find(const int *cpus, size_t threads, struct progress *progress,
                    struct hierarchy *hierarchy)
{
    struct mem_results *results = calloc(1, sizeof *results);
    if (!results)
        return REFUSE_NO_MEMORY();
    const struct mem_caches caches = mem_read_caches(cpus, threads);
    const bool chosen =
        search(progress, results) && hierarchy_choose(results->levels, results->level_count,
                                                      &caches, threads, mem_room(), hierarchy);
    hierarchy->cpu_share = results->cpu_share;
    free(results);
    return chosen;
}
