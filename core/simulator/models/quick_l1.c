#include "simulator/models/quick_l1.h"

#include "simulator/models/lanes.h"

/*
 * A hint is a line's key plus its place. It exceeds an access's key by less than this if the access
 * changes only the stamp.
 */
enum { HIT_LIMIT = 2 * KEY_DIRTY };

/* No two stamps in a set are equal: an empty place has its way's number, and times are larger. */
enum { FIRST_TIME = QUICK_WAYS, NO_WAY = UINT16_MAX };

/* A branch stamps this place, which is in no set. */
enum { NOWHERE = QUICK_PLACES };

static uint32_t first_place(const struct quick_l1 *l1, bool is_code, uint64_t line)
{
    return (is_code * QUICK_SETS + ((uint32_t)line & (l1->caches[is_code].sets - 1))) * QUICK_WAYS;
}

bool quick_l1_prepare(struct quick_l1 *l1, struct geometry data, struct geometry code)
{
    l1->line_bits = data.line_bits;
    l1->caches[0] = data;
    l1->caches[1] = code;
    l1->time = FIRST_TIME;
    l1->hints[KEY_OF_BRANCH] = KEY_OF_BRANCH + NOWHERE;
    l1->places_with_hash[0] = QUICK_PLACES;
    for (int is_code = 0; is_code < 2; is_code++) {
        const struct geometry geometry = l1->caches[is_code];
        if (geometry.sets > QUICK_SETS || geometry.ways > QUICK_WAYS)
            return false;
        /* The lines of one access get the same stamp, so they must be in different sets. */
        if ((geometry.sets - 1) << geometry.line_bits < MAX_RECORDED_SIZE)
            return false;
        for (uint32_t set = 0; set < geometry.sets; set++)
            for (uint32_t way = 0; way < QUICK_WAYS; way++)
                l1->stamps[first_place(l1, is_code, set) + way] =
                    way < geometry.ways ? (uint16_t)way : NO_WAY;
    }
    return true;
}

FAST_PATH static inline __m256i load(const void *memory)
{
    return _mm256_loadu_si256(memory);
}

/* Replaces each stamp by its rank in the set, so that the time can start again. */
FAST_PATH static void rewind_time(struct quick_l1 *l1)
{
    typedef uint16_t set_of_stamps __attribute__((vector_size(2 * QUICK_WAYS), may_alias));
    for (int is_code = 0; is_code < 2; is_code++)
        for (uint32_t set = 0; set < l1->caches[is_code].sets; set++) {
            uint16_t *stamps = &l1->stamps[first_place(l1, is_code, set)];
            const set_of_stamps all = *(set_of_stamps *)stamps;
            set_of_stamps ranks = {0};
            for (uint32_t way = 0; way < l1->caches[is_code].ways; way++)
                ranks -= (set_of_stamps)(all > stamps[way]);
            const set_of_stamps is_time = (set_of_stamps)((all >= FIRST_TIME) & (all != NO_WAY));
            *(set_of_stamps *)stamps = ((FIRST_TIME + ranks) & is_time) | (all & ~is_time);
        }
    l1->time = FIRST_TIME + QUICK_WAYS;
}

/* Returns the way that has the key's line, clean or dirty, or else QUICK_WAYS. */
FAST_PATH static inline uint32_t search(const uint64_t set[QUICK_WAYS], uint64_t key)
{
    const __m256i dirty = _mm256_set1_epi64x(KEY_DIRTY);
    const __m256i wanted = _mm256_set1_epi64x((int64_t)key) | dirty;
    __m256i matches[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        matches[i] = _mm256_cmpeq_epi64(load(set + 4 * i) | dirty, wanted);
    const __m256i packed = _mm256_packs_epi32(_mm256_packs_epi32(matches[0], matches[1]),
                                              _mm256_packs_epi32(matches[2], matches[3]));
    const __m256i in_order =
        _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return _tzcnt_u32((uint32_t)_mm256_movemask_epi8(in_order)) / 2;
}

/* If another line has taken over the hint, that one merely needs a search. */
static inline void replace_line(struct quick_l1 *l1, size_t place, uint64_t key)
{
    const uint16_t former = key_hash(l1->keys[place]);
    l1->hints[former] = 0;
    l1->places_with_hash[former]--;
    l1->places_with_hash[key_hash(key)]++;
    l1->keys[place] = key;
}

/*
 * Stamps the oldest way, and returns it. It stores a whole vector, since the next miss in the set
 * would have to wait for a narrower store to finish.
 */
FAST_PATH static inline uint32_t renew_oldest(uint16_t stamps[QUICK_WAYS], size_t time)
{
    const __m256i former = load(stamps);
    const __m128i oldest = _mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(former), _mm256_extracti128_si256(former, 1)));
    const __m256i is_oldest = _mm256_cmpeq_epi16(former, _mm256_broadcastw_epi16(oldest));
    _mm256_store_si256((void *)stamps,
                       _mm256_max_epu16(former, is_oldest & _mm256_set1_epi16((int16_t)time)));
    return _tzcnt_u32((uint32_t)_mm256_movemask_epi8(is_oldest)) / 2;
}

enum outcome { HIT, DIRTIED, MISSED };

FAST_PATH static inline __attribute__((always_inline)) enum outcome touch(struct quick_l1 *l1,
                                                                          uint64_t key, size_t time)
{
    enum outcome outcome = MISSED;
    size_t place = first_place(l1, key & KEY_CODE, key >> KEY_SHIFT >> l1->line_bits);
    const uint32_t way =
        l1->places_with_hash[key_hash(key)] ? search(&l1->keys[place], key) : QUICK_WAYS;
    if (way == QUICK_WAYS) {
        place += renew_oldest(&l1->stamps[place], time);
        replace_line(l1, place, key);
    } else {
        place += way;
        outcome = key > l1->keys[place] ? DIRTIED : HIT;
        key = l1->keys[place] |= key;
        l1->stamps[place] = (uint16_t)time;
    }
    l1->hints[key_hash(key)] = key + place;
    return outcome;
}

/* Serves the key if its hint shows a hit. */
static inline bool follows_hint(struct quick_l1 *l1, uint64_t key, size_t time)
{
    const uint64_t hinted = l1->hints[key_hash(key)] - key;
    if (__builtin_expect(hinted >= HIT_LIMIT, 0))
        return false;
    l1->stamps[(uint16_t)hinted] = (uint16_t)time;
    return true;
}

/* Serves keys, one in each tick, up to the first that fits no hint. Returns the time of that. */
static inline size_t follow_hints(struct quick_l1 *l1, const uint64_t *keys, size_t time)
{
    /* GCC does not unroll this loop when asked to. */
    while (follows_hint(l1, keys[0], time) && follows_hint(l1, keys[1], ++time) &&
           follows_hint(l1, keys[2], ++time) && follows_hint(l1, keys[3], ++time)) {
        keys += 4;
        time++;
    }
    return time;
}

/* Each `serve` function appends what it passes on to `out`, and returns the new end. */

FAST_PATH __attribute__((noinline)) static uint64_t *
serve_stream(struct quick_l1 *l1, uint64_t record, struct charges charges, uint64_t *out,
             uint64_t counters[SIM_COUNTERS])
{
    const uint64_t last = request_last_line(record, l1->line_bits);
    for (uint64_t line = request_first_line(record, l1->line_bits); line <= last; line++) {
        count_streamed(combiner_opens(&l1->combiner, line), 1, charges, counters);
        const uint32_t first = first_place(l1, false, line);
        const uint32_t way = search(&l1->keys[first], key_of(line, l1->line_bits, KEY_VALID));
        if (way < QUICK_WAYS) {
            replace_line(l1, first + way, 0);
            l1->stamps[first + way] = (uint16_t)way;
        }
    }
    *out = record;
    return out + 1;
}

FAST_PATH __attribute__((noinline)) static uint64_t *
serve_lines(struct quick_l1 *l1, uint64_t record, uint32_t flags, size_t time, uint64_t *out)
{
    const uint64_t last = request_last_line(record, l1->line_bits);
    uint64_t *const marks = out;
    bool misses = false;
    for (uint64_t line = request_first_line(record, l1->line_bits); line <= last; line++) {
        const uint64_t key = key_of(line, l1->line_bits, flags);
        const enum outcome outcome = follows_hint(l1, key, time) ? HIT : touch(l1, key, time);
        misses |= outcome == MISSED;
        if ((flags & KEY_DIRTY) && outcome != HIT)
            *out++ = mark_of(line << l1->line_bits);
    }
    return misses ? put_miss_first(record, marks, out) : out;
}

FAST_PATH static inline uint64_t *serve_spanning(struct quick_l1 *l1, uint64_t record, uint64_t key,
                                                 size_t time, uint64_t *out)
{
    const uint64_t size = UINT64_C(1) << l1->line_bits;
    /* The next line nearly always has the next hash, and otherwise this key fits no hint. */
    const uint64_t next = key + (size << KEY_SHIFT) + 1;
    if (record_detail(record) <= size && follows_hint(l1, key, time) &&
        follows_hint(l1, next, time))
        return out;
    return serve_lines(l1, record, key & (KEY_VALID | KEY_CODE | KEY_DIRTY), time, out);
}

/* The count is a multiple of LANES. */
FAST_PATH static inline __attribute__((always_inline)) uint64_t *
serve_keys(struct quick_l1 *l1, const uint64_t *records, struct charges charges, size_t count,
           uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    if (l1->time + count >= NO_WAY)
        rewind_time(l1);
    keys_of_records(l1->batch, records, count, l1->line_bits, counters);
    /* This fits no hint, so the loop over hits needs no other end. */
    l1->batch[count] = KEY_UNUSUAL;
    const size_t start = l1->time;
    l1->time += (uint32_t)count;
    for (size_t time = start;; time++) {
        time = follow_hints(l1, &l1->batch[time - start], time);
        const size_t i = time - start;
        const uint64_t key = l1->batch[i];
        uint64_t *first = out;
        if (!(key & KEY_UNUSUAL)) {
            const uint64_t record = records[i];
            const enum outcome outcome = touch(l1, key, time);
            /* A write that misses also makes its line dirty, so it goes on unchanged. */
            *out = outcome == MISSED ? record : mark_of(record);
            if (charges.sites)
                l1->sites[out - l1->passed_on] = charges.sites[i];
            out += outcome != HIT;
            continue;
        }
        if (key & KEY_VALID)
            out = serve_spanning(l1, records[i], key - KEY_UNUSUAL, time, out);
        else if (i < count)
            out = serve_stream(l1, records[i], charges_after(charges, i), out, counters);
        else
            return out;
        for (; charges.sites && first < out; first++)
            l1->sites[first - l1->passed_on] = charges.sites[i];
    }
}

/* Each gets a copy of the code, so that sites cost nothing without a profile. */
FAST_PATH __attribute__((noinline)) static uint64_t *
serve_without_sites(struct quick_l1 *l1, const uint64_t *records, size_t count, uint64_t *out,
                    uint64_t counters[SIM_COUNTERS])
{
    return serve_keys(l1, records, (struct charges){0}, count, out, counters);
}

FAST_PATH static uint64_t *serve_batch(struct quick_l1 *l1, const uint64_t *records,
                                       struct charges charges, size_t count, uint64_t *out,
                                       uint64_t counters[SIM_COUNTERS])
{
    return charges.sites ? serve_keys(l1, records, charges, count, out, counters)
                         : serve_without_sites(l1, records, count, out, counters);
}

struct requests quick_l1_run(struct quick_l1 *l1, struct requests *records,
                             uint64_t counters[SIM_COUNTERS])
{
    uint64_t *out = l1->passed_on;
    while (records->next < records->end && out < l1->passed_on + MAX_RECORDS_IN_RUN) {
        const size_t left = (size_t)(records->end - records->next);
        if (left >= LANES) {
            const size_t count = left < QUICK_BATCH ? left - left % LANES : QUICK_BATCH;
            out = serve_batch(l1, records->next, records->charges, count, out, counters);
            requests_skip(records, count);
        } else {
            uint64_t padded[LANES];
            for (size_t i = 0; i < LANES; i++)
                padded[i] = i < left ? records->next[i] : record_of(RECORD_BRANCH, 0, 0);
            out = serve_batch(l1, padded, records->charges, LANES, out, counters);
            requests_skip(records, left);
        }
    }
    const struct requests passed_on = requests_passed_on(records, l1->passed_on, out, l1->sites);
    requests_count(passed_on, 1, counters);
    return passed_on;
}
