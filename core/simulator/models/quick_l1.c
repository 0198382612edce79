#include "simulator/models/quick_l1.h"

#include <immintrin.h>

#include "simulator/models/host.h"

/*
 * A key is a line's address and these flags, shifted to make room for a place. A hint is a key plus
 * its place. It exceeds an access's key by less than HIT_LIMIT if the access changes only the
 * stamp.
 */
enum {
    PLACE_BITS = 16,
    KEY_DIRTY = 1 << PLACE_BITS,
    KEY_DATA = 2 << PLACE_BITS,
    KEY_CODE = 4 << PLACE_BITS,
    HIT_LIMIT = 2 * KEY_DIRTY
};

/* Beyond the hashes are a hint that fits no record, and one that fits every branch. */
enum { HINT_FOR_NONE = QUICK_HINTS, HINT_FOR_BRANCHES };

/* Neighbouring lines get neighbouring hints, which suits the host's own cache. */
enum { HASH_SHIFT = 12, HASH_FACTOR = 2531, HASH_OF_CODE = 1565 };

enum { NO_WAY = UINT16_MAX, RECORDS_IN_VECTOR = 8 };

static uint32_t first_place(const struct quick_l1 *l1, bool is_code, uint64_t line)
{
    return (is_code * QUICK_SETS + ((uint32_t)line & (l1->caches[is_code].sets - 1))) * QUICK_WAYS;
}

bool quick_l1_prepare(struct quick_l1 *l1, struct geometry data, struct geometry code)
{
    l1->line_bits = data.line_bits;
    l1->caches[0] = data;
    l1->caches[1] = code;
    l1->hints[HINT_FOR_BRANCHES] = QUICK_PLACES;
    for (int is_code = 0; is_code < 2; is_code++) {
        const struct geometry geometry = l1->caches[is_code];
        if (geometry.sets > QUICK_SETS || geometry.ways > QUICK_WAYS)
            return false;
        for (uint32_t set = 0; set < geometry.sets; set++)
            for (uint32_t way = geometry.ways; way < QUICK_WAYS; way++)
                l1->stamps[first_place(l1, is_code, set) + way] = NO_WAY;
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
                ranks -= (set_of_stamps)(all >= stamps[way]);
            *(set_of_stamps *)stamps =
                (ranks & (set_of_stamps)(all != 0)) | (set_of_stamps)(all == NO_WAY);
        }
    l1->time = QUICK_WAYS;
}

static uint64_t key_of(const struct quick_l1 *l1, bool is_code, uint64_t line)
{
    return line << l1->line_bits << PLACE_BITS | (is_code ? KEY_CODE : KEY_DATA);
}

static uint32_t hash_of(const struct quick_l1 *l1, bool is_code, uint64_t line)
{
    const uint32_t low = (uint32_t)(line << l1->line_bits) >> l1->line_bits;
    return (low + (low >> HASH_SHIFT) * HASH_FACTOR + is_code * HASH_OF_CODE) % QUICK_HINTS;
}

/* Moves `place` from the start of a set to the line with this clean key, if that is there. */
FAST_PATH static inline bool search(const struct quick_l1 *l1, uint64_t key, uint32_t *place)
{
    const uint64_t *lines = &l1->lines[*place];
    const __m256i keys = _mm256_set1_epi64x((int64_t)key);
    const __m256i matches =
        _mm256_cmpeq_epi64(load(lines), keys) | _mm256_cmpeq_epi64(load(lines + 4), keys) |
        _mm256_cmpeq_epi64(load(lines + 8), keys) | _mm256_cmpeq_epi64(load(lines + 12), keys);
    if (__builtin_expect(_mm256_testz_si256(matches, matches), 1))
        return false;
    while (l1->lines[*place] != key)
        ++*place;
    return true;
}

FAST_PATH static inline uint32_t oldest_way(const uint16_t stamps[QUICK_WAYS])
{
    /* Each is the least of eight stamps, below its index. */
    const uint32_t low =
        (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const void *)stamps)));
    const uint32_t high =
        (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const void *)(stamps + 8))));
    return ((uint16_t)low < (uint16_t)high ? low : high + (8 << 16)) >> 16;
}

enum outcome { HIT, DIRTIED, MISSED };

/* Uses the line that has this key and hash, in the set that starts at `place`. */
FAST_PATH static inline __attribute__((always_inline)) enum outcome
touch(struct quick_l1 *l1, uint32_t place, uint64_t key, uint32_t hash, uint32_t time)
{
    const uint64_t clean_key = key & ~(uint64_t)KEY_DIRTY;
    const bool writes = key & KEY_DIRTY;
    const uint64_t hinted = l1->hints[hash] - clean_key;
    enum outcome outcome = MISSED;
    if (hinted < HIT_LIMIT || search(l1, clean_key, &place)) {
        place = hinted < HIT_LIMIT ? (uint16_t)hinted : place;
        const bool was_dirty = l1->occupants[place].is_dirty;
        outcome = writes && !was_dirty ? DIRTIED : HIT;
        l1->occupants[place].is_dirty = was_dirty | writes;
        key |= (uint64_t)was_dirty * KEY_DIRTY;
    } else {
        place += oldest_way(&l1->stamps[place]);
        /* If another line has taken over this hint, that one merely needs a search. */
        l1->hints[l1->occupants[place].hash] = 0;
        l1->occupants[place] = (struct occupant){(uint16_t)hash, writes};
        l1->lines[place] = clean_key;
    }
    l1->hints[hash] = key + place;
    l1->stamps[place] = (uint16_t)time;
    return outcome;
}

FAST_PATH static void drop(struct quick_l1 *l1, uint64_t line)
{
    uint32_t place = first_place(l1, false, line);
    if (!search(l1, key_of(l1, false, line), &place))
        return;
    l1->hints[l1->occupants[place].hash] = 0;
    l1->lines[place] = 0;
    l1->stamps[place] = 0;
}

/* Serves a record that spans lines or is non-temporal, and returns the new end of the output. */
FAST_PATH __attribute__((noinline)) static uint64_t *
serve_unusual(struct quick_l1 *l1, uint64_t record, uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    const uint64_t first = request_first_line(record, l1->line_bits);
    const uint64_t last = request_last_line(record, l1->line_bits);
    if (record_kind(record) == RECORD_STREAM) {
        for (uint64_t line = first; line <= last; line++) {
            drop(l1, line);
            counters[SIM_WRITE_BACKS(1)] += combiner_opens(&l1->combiner, line);
        }
        *out = record;
        return out + 1;
    }
    const bool is_code = record_kind(record) == RECORD_FETCH;
    const bool writes = request_writes(record);
    uint64_t *const marks = out;
    bool misses = false;
    for (uint64_t line = first; line <= last; line++) {
        const uint64_t key = key_of(l1, is_code, line) | (uint64_t)writes * KEY_DIRTY;
        const enum outcome outcome =
            touch(l1, first_place(l1, is_code, line), key, hash_of(l1, is_code, line), ++l1->time);
        misses |= outcome == MISSED;
        if (writes && outcome != HIT)
            *out++ = mark_of(line << l1->line_bits);
    }
    return misses ? put_miss_first(record, marks, out) : out;
}

/* Reads and writes add up in the halves of one word. */
enum { ONE_READ = 1, ONE_WRITE = 1 << 16 };

FAST_PATH static inline __m256i look_up(const uint32_t table[RECORDS_IN_VECTOR], __m256i kinds)
{
    return _mm256_permutevar8x32_epi32(load(table), kinds);
}

/* Works out key_of and hash_of for eight records, and returns their reads and writes. */
FAST_PATH static inline __m256i locate(const uint64_t *records, uint32_t line_bits, uint64_t *keys,
                                       uint32_t *hashes)
{
    static const uint32_t flags[RECORDS_IN_VECTOR] = {
        [RECORD_READ] = KEY_DATA,
        [RECORD_WRITE] = KEY_DATA | KEY_DIRTY,
        [RECORD_UPDATE] = KEY_DATA | KEY_DIRTY,
        [RECORD_STREAM] = KEY_DATA,
        [RECORD_FETCH] = KEY_CODE,
    };
    static const uint32_t hash_offsets[RECORDS_IN_VECTOR] = {[RECORD_FETCH] = HASH_OF_CODE};
    static const uint32_t fixed_hints[RECORDS_IN_VECTOR] = {
        [RECORD_STREAM] = HINT_FOR_NONE, [RECORD_BRANCH] = HINT_FOR_BRANCHES};
    static const uint32_t tallies[RECORDS_IN_VECTOR] = {
        [RECORD_READ] = ONE_READ,
        [RECORD_WRITE] = ONE_WRITE,
        [RECORD_UPDATE] = ONE_READ + ONE_WRITE,
        [RECORD_STREAM] = ONE_WRITE,
    };
    typedef uint32_t lanes __attribute__((vector_size(32)));

    /* The lanes hold the records in the order 0, 1, 4, 5, 2, 3, 6, 7. */
    const __m256 first = _mm256_castsi256_ps(load(records));
    const __m256 second = _mm256_castsi256_ps(load(records + 4));
    const lanes low = (lanes)_mm256_shuffle_ps(first, second, 0x88);
    const lanes high = (lanes)_mm256_shuffle_ps(first, second, 0xdd);
    const __m256i kinds = (__m256i)(high >> (RECORD_KIND_SHIFT - 32));

    const lanes lines = low >> line_bits;
    const lanes spans = (lanes)(lines != (low + (high << 8 >> 24)) >> line_bits);
    const lanes hash =
        (lines + (lines >> HASH_SHIFT) * HASH_FACTOR + (lanes)look_up(hash_offsets, kinds)) %
        QUICK_HINTS;
    const __m256i fixed = look_up(fixed_hints, kinds);
    const __m256i hints =
        _mm256_max_epu32(_mm256_max_epu32((__m256i)hash, fixed), (__m256i)(spans & HINT_FOR_NONE));
    _mm256_store_si256((void *)hashes, _mm256_permute4x64_epi64(hints, 0xd8));

    const __m256i is_branch = _mm256_cmpeq_epi32(kinds, _mm256_set1_epi32(RECORD_BRANCH));
    const lanes addresses = lines << line_bits;
    const __m256i low_keys =
        ((__m256i)(addresses << PLACE_BITS) | look_up(flags, kinds)) & ~is_branch;
    const __m256i high_keys =
        (__m256i)(high << PLACE_BITS | addresses >> (32 - PLACE_BITS)) & ~is_branch;
    _mm256_store_si256((void *)keys, _mm256_unpacklo_epi32(low_keys, high_keys));
    _mm256_store_si256((void *)(keys + 4), _mm256_unpackhi_epi32(low_keys, high_keys));
    return look_up(tallies, kinds);
}

FAST_PATH static void locate_batch(struct quick_l1 *l1, const uint64_t *records, size_t count,
                                   uint64_t counters[SIM_COUNTERS])
{
    const uint32_t line_bits = l1->line_bits;
    __m256i sums = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += RECORDS_IN_VECTOR)
        sums = _mm256_add_epi32(sums, locate(records + i, line_bits, l1->keys + i, l1->hashes + i));
    sums = _mm256_hadd_epi32(sums, sums);
    sums = _mm256_hadd_epi32(sums, sums);
    const uint32_t tally =
        (uint32_t)(_mm256_extract_epi32(sums, 0) + _mm256_extract_epi32(sums, 4));
    counters[SIM_L1_READS] += tally % ONE_WRITE;
    counters[SIM_L1_WRITES] += tally / ONE_WRITE;
}

/* The count is a multiple of the records in a vector. Returns the new end of the output. */
FAST_PATH static uint64_t *serve_batch(struct quick_l1 *l1, const uint64_t *records, size_t count,
                                       uint64_t *out, uint64_t counters[SIM_COUNTERS])
{
    if (l1->time + QUICK_BATCH * MAX_LINES_IN_ACCESS >= NO_WAY)
        rewind_time(l1);
    locate_batch(l1, records, count, counters);
    uint32_t time = l1->time;
    for (size_t group = 0; group < count; group += RECORDS_IN_VECTOR) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < RECORDS_IN_VECTOR; lane++) {
            const size_t i = group + lane;
            const uint32_t hash = l1->hashes[i];
            const uint64_t hinted = l1->hints[hash] - l1->keys[i];
            if (__builtin_expect(hinted < HIT_LIMIT, 1)) {
                l1->stamps[(uint16_t)hinted] = (uint16_t)++time;
            } else if (hash != HINT_FOR_NONE) {
                const uint64_t record = records[i];
                const uint32_t place =
                    first_place(l1, record_kind(record) == RECORD_FETCH, record >> l1->line_bits);
                const enum outcome outcome = touch(l1, place, l1->keys[i], hash, ++time);
                /* A write that misses also makes its line dirty, so it goes on unchanged. */
                *out = outcome == MISSED ? record : mark_of(record);
                out += outcome != HIT;
            } else {
                l1->time = time;
                out = serve_unusual(l1, records[i], out, counters);
                time = l1->time;
            }
        }
    }
    l1->time = time;
    return out;
}

struct requests quick_l1_run(struct quick_l1 *l1, struct requests *records,
                             uint64_t counters[SIM_COUNTERS])
{
    uint64_t *out = l1->passed_on;
    while (records->next < records->end && out < l1->passed_on + MAX_RECORDS_IN_RUN) {
        const size_t left = (size_t)(records->end - records->next);
        if (left >= RECORDS_IN_VECTOR) {
            const size_t count = left < QUICK_BATCH ? left - left % RECORDS_IN_VECTOR : QUICK_BATCH;
            out = serve_batch(l1, records->next, count, out, counters);
            records->next += count;
        } else {
            uint64_t padded[RECORDS_IN_VECTOR];
            for (size_t i = 0; i < RECORDS_IN_VECTOR; i++)
                padded[i] = i < left ? records->next[i] : record_of(RECORD_BRANCH, 0, 0);
            out = serve_batch(l1, padded, RECORDS_IN_VECTOR, out, counters);
            records->next = records->end;
        }
    }
    const struct requests passed_on = {l1->passed_on, out};
    requests_count(passed_on, 1, counters);
    return passed_on;
}
