#include "simulator/models/level.h"

#include "simulator/models/record.h"

/*
 * A write or an update asks both for its lines and to make them dirty. Where those differ for the
 * next level, it goes on as a read or one of these.
 */
enum {
    REQUEST_ALLOCATE = RECORD_KINDS, /* only the lookup of a write */
    REQUEST_MARK,                    /* a line of the level above, at this address, became dirty */
    REQUEST_KINDS
};

enum {
    WRITING_KINDS = 1 << RECORD_WRITE | 1 << RECORD_UPDATE,
    /* What a level passes on adds up in one word, as misses of each kind and then write-backs. */
    TALLY_BITS = 16,
    WRITE_BACK_FIELD = SIM_ACCESS_KINDS
};

#define ONE(field) (UINT64_C(1) << TALLY_BITS * (field))

static const uint64_t tallies[REQUEST_KINDS] = {
    [RECORD_READ] = ONE(SIM_READ),
    [RECORD_WRITE] = ONE(SIM_WRITE) + ONE(WRITE_BACK_FIELD),
    [RECORD_UPDATE] = ONE(SIM_READ) + ONE(WRITE_BACK_FIELD),
    [RECORD_FETCH] = ONE(SIM_FETCH),
    [REQUEST_ALLOCATE] = ONE(SIM_WRITE),
    [REQUEST_MARK] = ONE(WRITE_BACK_FIELD),
};

static uint32_t kind_of(uint64_t request)
{
    return (uint32_t)(request >> RECORD_KIND_SHIFT);
}

static uint64_t with_kind(uint64_t request, uint64_t kind)
{
    return kind << RECORD_KIND_SHIFT | (request & ((UINT64_C(1) << RECORD_KIND_SHIFT) - 1));
}

static uint64_t mark_of(const struct cache *cache, uint64_t line)
{
    return (uint64_t)REQUEST_MARK << RECORD_KIND_SHIFT | line << cache->geometry.line_bits;
}

static uint64_t first_line(const struct cache *cache, uint64_t request)
{
    return record_address(request) >> cache->geometry.line_bits;
}

static uint64_t last_line(const struct cache *cache, uint64_t request)
{
    return (record_address(request) + record_detail(request)) >> cache->geometry.line_bits;
}

/* These three append what they pass on, and return its new end. */

static uint64_t *serve_access(const struct level *level, uint64_t request, uint64_t *out)
{
    const uint32_t kind = kind_of(request);
    const struct cache *cache = &level->caches[kind == RECORD_FETCH];
    const bool writes = WRITING_KINDS >> kind & 1;
    uint64_t dirtied[(MAX_RECORDED_SIZE >> SIM_MIN_LINE_BITS) + 1];
    size_t dirtied_count = 0;
    bool misses = false;
    const uint64_t last = last_line(cache, request);
    for (uint64_t line = first_line(cache, request); line <= last; line++) {
        const struct finding found = cache_touch(cache, line, writes);
        misses |= !found.is_present;
        if (writes && !found.is_dirty)
            dirtied[dirtied_count++] = line;
    }
    if (misses)
        *out++ = !writes
                     ? request
                     : with_kind(request, kind == RECORD_WRITE ? REQUEST_ALLOCATE : RECORD_READ);
    for (size_t i = 0; i < dirtied_count; i++)
        *out++ = mark_of(cache, dirtied[i]);
    return out;
}

static uint64_t *serve_mark(const struct level *level, uint64_t request, uint64_t *out)
{
    const struct cache *cache = &level->caches[0];
    const uint64_t address = record_address(request);
    const uint64_t last_byte = address + (UINT64_C(1) << level->line_bits_above) - 1;
    const uint32_t line_bits = cache->geometry.line_bits;
    for (uint64_t line = address >> line_bits; line <= last_byte >> line_bits; line++)
        if (!cache_mark(cache, line))
            *out++ = mark_of(cache, line);
    return out;
}

/* Returns whether the line needed a buffer of its own. */
static bool open_buffer(struct level *level, uint64_t line)
{
    for (int i = 0; i < COMBINING_BUFFERS; i++)
        if (level->combining[i] == tag_of(line))
            return false;
    level->combining[level->oldest_combining] = tag_of(line);
    level->oldest_combining = (level->oldest_combining + 1) % COMBINING_BUFFERS;
    return true;
}

static uint64_t *serve_stream(struct level *level, uint64_t request, uint64_t *out,
                              uint64_t counters[SIM_COUNTERS])
{
    const struct cache *cache = &level->caches[0];
    const uint64_t last = last_line(cache, request);
    for (uint64_t line = first_line(cache, request); line <= last; line++) {
        cache_drop(cache, line);
        counters[SIM_WRITE_BACKS(level->number)] += open_buffer(level, line);
    }
    *out = request;
    return out + 1;
}

/*
 * Serves requests within one line, without a branch on whether they hit, and stops at any other.
 * A write that misses also makes its line dirty, so it goes on unchanged.
 */
FAST_PATH static inline __attribute__((always_inline)) uint64_t *
serve_lines(const struct level *level, struct requests *requests, uint64_t *out, bool is_first)
{
    const struct cache unified = level->caches[0];
    const uint32_t line_bits = unified.geometry.line_bits;
    const size_t room = (size_t)(level->passed_on + MAX_RECORDS_IN_RUN - out);
    const uint64_t *next = requests->next;
    const uint64_t *end = (size_t)(requests->end - next) < room ? requests->end : next + room;
    for (; next < end; next++) {
        const uint64_t request = *next;
        const uint32_t kind = kind_of(request);
        const uint64_t line = record_address(request) >> line_bits;
        if (kind == RECORD_STREAM || line != last_line(&unified, request))
            break;
        const struct cache *cache = is_first ? &level->caches[kind == RECORD_FETCH] : &unified;
        struct sliced_set *set = cache_sliced_set(cache, line);
        if (!is_first && kind == REQUEST_MARK) {
            *out = request;
            out += !sliced_set_mark(set, cache->geometry.ways, tag_of(line));
            continue;
        }
        const bool writes = WRITING_KINDS >> kind & 1;
        const struct finding found =
            sliced_set_touch(set, cache->geometry.ways, tag_of(line), writes);
        *out = found.is_present ? mark_of(&unified, line) : request;
        out += !found.is_present | (writes & !found.is_dirty);
    }
    requests->next = next;
    return out;
}

FAST_PATH static uint64_t *serve_usual(const struct level *level, struct requests *requests,
                                       uint64_t *out)
{
    return level->number == 1 ? serve_lines(level, requests, out, true)
                              : serve_lines(level, requests, out, false);
}

struct requests level_run(struct level *level, struct requests *requests,
                          uint64_t counters[SIM_COUNTERS])
{
    uint64_t *out = level->passed_on;
    while (requests->next < requests->end && out < level->passed_on + MAX_RECORDS_IN_RUN) {
        if (level->has_fast_path)
            out = serve_usual(level, requests, out);
        if (requests->next == requests->end)
            break;
        const uint64_t request = *requests->next++;
        if (kind_of(request) == RECORD_STREAM)
            out = serve_stream(level, request, out, counters);
        else if (kind_of(request) == REQUEST_MARK)
            out = serve_mark(level, request, out);
        else
            out = serve_access(level, request, out);
    }

    uint64_t tally = 0;
    for (const uint64_t *request = level->passed_on; request < out; request++)
        tally += tallies[kind_of(*request)];
    for (uint32_t access = 0; access < SIM_ACCESS_KINDS; access++, tally >>= TALLY_BITS)
        counters[SIM_MISSES(level->number, access)] += (uint16_t)tally;
    counters[SIM_WRITE_BACKS(level->number)] += tally;
    return (struct requests){level->passed_on, out};
}
