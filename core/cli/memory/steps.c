/*
 * The curve alone misleads. A guest's part of L3 may be too short for a plateau, and TLB misses can
 * make a step within a level. So a level goes by where it begins among the reported caches, memory
 * goes by its known latency, and a cache without a plateau is looked for where it has to lie.
 */
#include "cli/memory/steps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A plateau spans a doubling of the size, with no point this much slower than the one before. */
static const double FLAT = 1.2;
/* The next level is at least this much slower. */
static const double STEP = 2.0;
/* No cache takes this part of memory's latency. */
static const double NEAR_MEMORY = 2.0 / 3;
/* What noise leaves of a difference. */
static const double CLEARLY_LESS = 0.8;

/* A level's first plateau, or its one point. */
struct stretch {
    size_t first, point, last;
    const struct mem_cache *cache;
    bool is_memory;
};

struct search {
    const uint64_t *sizes;
    double latencies[MEM_MAX_SIZES];
    bool was_spike[MEM_MAX_SIZES]; /* so that the point's own figures are not those of its level */
    size_t point_count;
    double memory_latency;
    const struct mem_cache *caches, *caches_end;
    uint64_t beyond_caches;
    struct stretch levels[MEM_MAX_SIZES]; /* no two have the same point */
    size_t count;
};

static double latency_of(const struct search *search, const struct stretch *level)
{
    return search->latencies[level->point];
}

static size_t middle(size_t first, size_t last)
{
    return first + (last - first + 1) / 2;
}

/* A disturbance only slows a load, and a larger set is never faster. */
static void remove_spikes(struct search *search, const double *latencies)
{
    double least = INFINITY;
    for (size_t point = search->point_count; point--;) {
        search->latencies[point] = least = fmin(least, latencies[point]);
        search->was_spike[point] = latencies[point] > FLAT * least;
    }
}

static struct stretch plateau_from(const struct search *search, size_t first)
{
    const double *latencies = search->latencies;
    size_t last = first;
    while (last + 1 < search->point_count && latencies[last + 1] < FLAT * latencies[last] &&
           latencies[last + 1] < STEP * latencies[first])
        last++;
    const size_t point = middle(first, last);
    /* Beyond the reported caches, only one that is not reported can be much faster than memory. */
    const bool ends_beyond =
        last + 1 == search->point_count && search->sizes[last] >= search->beyond_caches;
    const double least = search->memory_latency * (ends_beyond ? 1 / STEP : NEAR_MEMORY);
    return (struct stretch){first, point, last, .is_memory = latencies[point] >= least};
}

static bool is_short(const struct search *search, const struct stretch *plateau)
{
    return search->sizes[plateau->last] < 2 * search->sizes[plateau->first];
}

static void find_plateaus(struct search *search)
{
    for (size_t first = 0; first < search->point_count;) {
        const struct stretch plateau = plateau_from(search, first);
        first = plateau.last + 1;
        /* The ends of the curve may cut a plateau short. */
        if (is_short(search, &plateau) && plateau.first > 0 && first < search->point_count)
            continue;
        struct stretch *latest = search->count ? &search->levels[search->count - 1] : NULL;
        const bool is_step =
            !latest || latency_of(search, &plateau) >= STEP * latency_of(search, latest);
        /* A short beginning that is nearly as slow was only the way up to this plateau. */
        if (!is_step && is_short(search, latest))
            *latest = plateau;
        else if (is_step || plateau.is_memory)
            search->levels[search->count++] = plateau;
        if (plateau.is_memory)
            return;
    }
}

/* Whether a plateau is only a slower part of the level that the cache explains. */
static bool lies_within(const struct search *search, const struct stretch *plateau,
                        const struct mem_cache *cache)
{
    /* Where no level follows, threads may well have more than their share. */
    if (cache + 1 == search->caches_end && cache->level >= MEM_FIRST_SHARED_LEVEL)
        return search->sizes[plateau->first] <= cache->size;
    return search->sizes[plateau->last] <= cache->share;
}

/*
 * A plateau belongs to the first free cache in which it begins. One that goes on far beyond that
 * cache belongs to the next, if that leaves enough for the other plateaus.
 */
static const struct mem_cache *cache_for(const struct search *search, const struct stretch *plateau,
                                         const struct mem_cache *cache)
{
    const struct stretch *end = search->levels + search->count;
    const ptrdiff_t unnamed = end - plateau - end[-1].is_memory;
    for (; cache < search->caches_end; cache++)
        if (search->sizes[plateau->first] <= cache->size &&
            (search->sizes[plateau->last] <= 2 * cache->size ||
             search->caches_end - cache <= unnamed))
            return cache;
    return NULL;
}

static void pair_with_caches(struct search *search)
{
    const struct mem_cache *latest = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < search->count; i++) {
        struct stretch level = search->levels[i];
        if (!level.is_memory) {
            if (latest && lies_within(search, &level, latest))
                continue;
            level.cache =
                cache_for(search, &search->levels[i], latest ? latest + 1 : search->caches);
            latest = level.cache ? level.cache : latest;
        }
        search->levels[kept++] = level;
    }
    search->count = kept;
}

/*
 * A cache serves at most the part of the loads that fits into it. If a larger set is faster than
 * that allows, with the rest coming from the next level, then another cache lies between the two.
 * So it does where the latency pauses at less than half of the next level's.
 */
static bool find_shelf(const struct search *search, const struct stretch *above,
                       const struct mem_cache *cache, struct stretch *shelf)
{
    const double near = latency_of(search, above), far = latency_of(search, above + 1);
    const uint64_t held = cache[-1].share;
    size_t points[MEM_MAX_SIZES], count = 0;
    for (size_t point = above->last + 1; point < above[1].first; point++) {
        const uint64_t size = search->sizes[point];
        const double latency = search->latencies[point], hits = (double)held / (double)size;
        const bool beats_mix = latency < CLEARLY_LESS * (hits * near + (1 - hits) * far);
        const bool is_flat = search->latencies[point + 1] < FLAT * latency && STEP * latency < far;
        if (!search->was_spike[point] && size > held && size <= cache->size &&
            latency >= STEP * near && latency < NEAR_MEMORY * search->memory_latency &&
            (beats_mix || is_flat))
            points[count++] = point;
    }
    if (count == 0)
        return false;
    const size_t point = points[(count - 1) / 2];
    *shelf = (struct stretch){point, point, point, .cache = cache};
    return true;
}

/* A shelf also replaces its cache's plateau, which is then a mix with the level after it. */
static void add_shelves(struct search *search)
{
    for (size_t i = 0; i + 1 < search->count; i++) {
        struct stretch *above = &search->levels[i], *next = above + 1, shelf;
        if (!above->cache)
            continue;
        const struct mem_cache *end = next->cache ? next->cache + 1 : search->caches_end;
        const struct mem_cache *cache = above->cache + 1;
        while (cache < end && !find_shelf(search, above, cache, &shelf))
            cache++;
        if (cache == end)
            continue;
        if (next->cache != cache)
            memmove(next + 1, next, (search->count++ - i - 1) * sizeof *next);
        *next = shelf;
    }
}

static size_t calm_middle(const struct search *search, size_t first, size_t last)
{
    const size_t point = middle(first, last);
    for (size_t away = 0; away <= point - first; away++) {
        if (!search->was_spike[point - away])
            return point - away;
        if (point + away <= last && !search->was_spike[point + away])
            return point + away;
    }
    return point;
}

/* The middle of that part of the plateau which lies within the cache, and beyond the one above. */
static size_t point_in_cache(const struct search *search, const struct stretch *level)
{
    const uint64_t above = level->cache > search->caches ? level->cache[-1].share : 0;
    size_t first = level->first, last = level->last;
    while (first < last && search->sizes[first] <= above)
        first++;
    while (first < last && search->sizes[last] > level->cache->size)
        last--;
    return calm_middle(search, first, last);
}

/* A stream keeps more of a cache than a chase does, so a slow chase does not prove it outgrown. */
static size_t point_in_memory(const struct search *search, const struct stretch *level)
{
    size_t point = level->point;
    while (point + 1 < search->point_count &&
           (search->sizes[point] < 2 * search->beyond_caches || search->was_spike[point]))
        point++;
    return point;
}

/* A size fits while most loads hit, which they cannot at twice what the level holds. */
static uint64_t largest_that_fits(const struct search *search, const struct stretch *level,
                                  size_t point)
{
    const double half_way = (latency_of(search, level) + latency_of(search, level + 1)) / 2;
    const uint64_t flat = search->sizes[level->last];
    const uint64_t held = !level->cache               ? UINT64_MAX / 2
                          : level->cache->size > flat ? level->cache->size
                                                      : flat;
    while (point + 1 < level[1].first && search->latencies[point + 1] < half_way &&
           search->sizes[point + 1] < 2 * held)
        point++;
    return search->sizes[point];
}

static struct mem_level describe(const struct search *search, const struct stretch *stretch)
{
    const size_t point = stretch->cache       ? point_in_cache(search, stretch)
                         : stretch->is_memory ? point_in_memory(search, stretch)
                                              : calm_middle(search, stretch->first, stretch->last);
    struct mem_level level = {.point = point,
                              .at = search->sizes[point],
                              .reported = stretch->cache,
                              .is_slow_as_memory = stretch->is_memory,
                              .name = "?"};
    if (stretch + 1 < search->levels + search->count)
        level.found = largest_that_fits(search, stretch, point);
    if (stretch->cache)
        snprintf(level.name, sizeof level.name, "L%d", stretch->cache->level);
    else if (stretch->is_memory && level.at >= search->beyond_caches)
        snprintf(level.name, sizeof level.name, "memory");
    return level;
}

size_t mem_find_levels(struct mem_curve curve, const struct mem_caches *caches,
                       struct mem_level levels[MEM_MAX_LEVELS])
{
    struct search search = {.sizes = curve.sizes,
                            .point_count = curve.count,
                            .memory_latency = curve.memory_latency,
                            .caches = caches->levels,
                            .caches_end = caches->levels + caches->count,
                            .beyond_caches = mem_beyond_caches(caches)};
    remove_spikes(&search, curve.latencies);
    find_plateaus(&search);
    pair_with_caches(&search);
    add_shelves(&search);
    if (search.count > MEM_MAX_LEVELS) {
        search.levels[MEM_MAX_LEVELS - 1] = search.levels[search.count - 1];
        search.count = MEM_MAX_LEVELS;
    }
    for (size_t i = 0; i < search.count; i++)
        levels[i] = describe(&search, &search.levels[i]);
    return search.count;
}
