#include "simulator/models/level.h"

/* Each `serve` function appends what it passes on to `out`, and returns the new end. */

static uint64_t *serve_access(const struct cache *cache, uint64_t request, uint64_t *out)
{
    const uint32_t line_bits = cache->geometry.line_bits;
    const uint64_t last = request_last_line(request, line_bits);
    const bool writes = request_writes(request);
    uint64_t *const marks = out;
    bool misses = false;
    for (uint64_t line = request_first_line(request, line_bits); line <= last; line++) {
        const struct finding found = cache_touch(cache, line, writes);
        misses |= !found.is_present;
        if (writes && !found.is_dirty)
            *out++ = mark_of(line << line_bits);
    }
    return misses ? put_miss_first(request, marks, out) : out;
}

static uint64_t *serve_mark(const struct level *level, uint64_t request, uint64_t *out)
{
    const struct cache *cache = &level->caches[0];
    const uint32_t line_bits = cache->geometry.line_bits;
    const uint64_t offsets = (UINT64_C(1) << level->line_bits_above) - 1;
    const uint64_t last = (record_address(request) | offsets) >> line_bits;
    for (uint64_t line = (record_address(request) & ~offsets) >> line_bits; line <= last; line++)
        if (!cache_mark(cache, line))
            *out++ = mark_of(line << line_bits);
    return out;
}

static uint64_t *serve_stream(struct level *level, uint64_t request, struct charges charges,
                              uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    const struct cache *cache = &level->caches[0];
    const uint32_t line_bits = cache->geometry.line_bits;
    const uint64_t last = request_last_line(request, line_bits);
    for (uint64_t line = request_first_line(request, line_bits); line <= last; line++) {
        cache_drop(cache, line);
        count_streamed(combiner_opens(&level->combiner, line), level->number, charges, counters);
    }
    *out = request;
    return out + 1;
}

static uint64_t *serve(struct level *level, uint64_t request, struct charges charges, uint64_t *out,
                       uint64_t counters[SIM_COUNTERS])
{
    const uint32_t kind = request_kind(request);
    if (level->number == 1) {
        counters[SIM_L1_READS] += kind == RECORD_READ || kind == RECORD_UPDATE;
        counters[SIM_L1_WRITES] += request_writes(request) || kind == RECORD_STREAM;
    }
    switch (kind) {
    case RECORD_BRANCH:
        return out;
    case RECORD_STREAM:
        return serve_stream(level, request, charges, out, counters);
    case REQUEST_MARK:
        return serve_mark(level, request, out);
    default:
        return serve_access(&level->caches[kind == RECORD_FETCH], request, out);
    }
}

static void pass_site_on(struct level *level, struct charges charges, const uint64_t *first,
                         const uint64_t *end)
{
    for (; charges.sites && first < end; first++)
        level->sites[first - level->passed_on] = *charges.sites;
}

/* No request has the top bit, so that can stand for a gap. */
static uint64_t unless(bool is_served, uint64_t request)
{
    return request | (uint64_t)is_served << 63;
}

static uint64_t *close_gaps(uint64_t *start, const uint64_t *end)
{
#pragma GCC unroll 4
    for (const uint64_t *next = start; next < end; next++) {
        const uint64_t request = *next;
        *start = request;
        start += ~request >> 63;
    }
    return start;
}

static uint64_t *close_gaps_with_sites(struct level *level, const uint64_t *end)
{
    size_t kept = 0;
#pragma GCC unroll 4
    for (size_t i = 0, count = (size_t)(end - level->passed_on); i < count; i++) {
        const uint64_t request = level->passed_on[i];
        level->passed_on[kept] = request;
        level->sites[kept] = level->sites[i];
        kept += ~request >> 63;
    }
    return level->passed_on + kept;
}

/*
 * Serves requests within one line without a branch on whether they hit. A hit leaves a gap at
 * first, because a store whose address depended on one lookup would hold up the loads of the next.
 */
FAST_PATH static inline __attribute__((always_inline)) uint64_t *
serve_sliced(struct level *level, const uint64_t *requests, struct charges charges, size_t count,
             uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    const struct cache cache = level->caches[0];
    const uint32_t line_bits = cache.geometry.line_bits;
    const uint32_t ways = cache.geometry.ways;
    const uint32_t above = level->number - 1;
    /* The sets are seldom in the host's first cache, and this way it waits for many at once. */
    struct sliced_set *sets[LEVEL_BATCH];
    for (size_t i = 0; i < count; i++) {
        sets[i] = cache_sliced_set(&cache, request_first_line(requests[i], line_bits));
        __builtin_prefetch(sets[i]->pairs);
        __builtin_prefetch(&sets[i]->dirty);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t request = requests[i];
        const uint32_t kind = request_kind(request);
        const uint64_t line = request_first_line(request, line_bits);
        struct sliced_set *set = sets[i];
        uint64_t *const first = out;
        const struct charges own = charges_after(charges, i);
        if (own.sites)
            level->sites[out - level->passed_on] = *own.sites;
        if (kind == REQUEST_MARK) {
            request_charge(request, above, own);
            *out++ = unless(sliced_set_mark(set, ways, tag_of(line)), request);
        } else if (__builtin_expect(kind == RECORD_STREAM, 0)) {
            out = serve_stream(level, request, own, out, counters);
        } else if (__builtin_expect(line != request_last_line(request, line_bits), 0)) {
            request_charge(request, above, own);
            out = serve_access(&cache, request, out);
            pass_site_on(level, own, first, out);
        } else if (request_writes(request)) {
            request_charge(request, above, own);
            /* A write that misses also makes its line dirty, so it goes on unchanged. */
            const struct finding found = sliced_set_touch(set, ways, tag_of(line), true);
            *out++ = unless(found.is_dirty, request | (mark_of(0) & -(uint64_t)found.is_present));
        } else {
            request_charge(request, above, own);
            *out++ = unless(sliced_set_touch(set, ways, tag_of(line), false).is_present, request);
        }
    }
    return out;
}

/* Each gets a copy of the code, so that sites cost nothing without a profile. */
FAST_PATH __attribute__((flatten, noinline)) static uint64_t *
serve_without_sites(struct level *level, const uint64_t *requests, size_t count, uint64_t *out,
                    uint64_t counters[SIM_COUNTERS])
{
    return serve_sliced(level, requests, (struct charges){0}, count, out, counters);
}

FAST_PATH __attribute__((flatten, noinline)) static uint64_t *
serve_with_sites(struct level *level, const uint64_t *requests, struct charges charges,
                 size_t count, uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    if (!charges.sites)
        __builtin_unreachable();
    return serve_sliced(level, requests, charges, count, out, counters);
}

static uint64_t *serve_quickly(struct level *level, struct requests *requests,
                               uint64_t counters[SIM_COUNTERS])
{
    uint64_t *out = level->passed_on;
    while (requests->next < requests->end && out < level->passed_on + MAX_RECORDS_IN_RUN) {
        const size_t left = (size_t)(requests->end - requests->next);
        const size_t count = left < LEVEL_BATCH ? left : LEVEL_BATCH;
        out = requests->charges.sites
                  ? serve_with_sites(level, requests->next, requests->charges, count, out, counters)
                  : serve_without_sites(level, requests->next, count, out, counters);
        requests_skip(requests, count);
    }
    return requests->charges.sites ? close_gaps_with_sites(level, out)
                                   : close_gaps(level->passed_on, out);
}

static uint64_t *serve_plainly(struct level *level, struct requests *requests,
                               uint64_t counters[SIM_COUNTERS])
{
    uint64_t *out = level->passed_on;
    while (requests->next < requests->end && out < level->passed_on + MAX_RECORDS_IN_RUN) {
        uint64_t *const first = out;
        if (level->number > 1)
            request_charge(*requests->next, level->number - 1, requests->charges);
        out = serve(level, *requests->next, requests->charges, out, counters);
        pass_site_on(level, requests->charges, first, out);
        requests_skip(requests, 1);
    }
    return out;
}

struct requests level_run(struct level *level, struct requests *requests,
                          uint64_t counters[SIM_COUNTERS])
{
    const uint64_t *end =
        (level->has_fast_path ? serve_quickly : serve_plainly)(level, requests, counters);
    const struct requests passed_on =
        requests_passed_on(requests, level->passed_on, end, level->sites);
    requests_count(passed_on, level->number, counters);
    /* The level below charges for the others, in a loop that has time to spare. */
    if (passed_on.charges.sites && level->number == SIM_CACHE_LEVELS)
        for (struct requests rest = passed_on; rest.next < rest.end; requests_skip(&rest, 1))
            request_charge(*rest.next, SIM_CACHE_LEVELS, rest.charges);
    return passed_on;
}
