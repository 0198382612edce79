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
    KEY_VALID = 2 << PLACE_BITS,
    HIT_LIMIT = 2 * KEY_DIRTY
};

/* Beyond the hashes are a hint that fits no record, and one that fits every branch. */
enum { HINT_FOR_NONE = QUICK_HINTS, HINT_FOR_BRANCHES };

/*
 * Neighbouring lines get neighbouring hints, which suits the host's own cache. A line has the same
 * key as code and as data, and only the offset in its hash keeps the two hints apart.
 */
enum { HASH_SHIFT = 12, HASH_FACTOR = 2531, HASH_OF_CODE = 1565 };

/* No two stamps in a set are equal: an empty place has its way's number, and times are larger. */
enum { FIRST_TIME = QUICK_WAYS, NO_WAY = UINT16_MAX };

/* A branch stamps this place, which is in no set. */
enum { NOWHERE = QUICK_PLACES };

enum { RECORDS_IN_VECTOR = 8 };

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
    l1->hints[HINT_FOR_BRANCHES] = NOWHERE;
    for (int is_code = 0; is_code < 2; is_code++) {
        const struct geometry geometry = l1->caches[is_code];
        if (geometry.sets > QUICK_SETS || geometry.ways > QUICK_WAYS)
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

static uint64_t key_of(const struct quick_l1 *l1, uint64_t line)
{
    return line << l1->line_bits << PLACE_BITS | KEY_VALID;
}

static struct whereabouts whereabouts_of(const struct quick_l1 *l1, bool is_code, uint64_t line)
{
    const uint32_t low = (uint32_t)(line << l1->line_bits) >> l1->line_bits;
    return (struct whereabouts){
        .first_place = (uint16_t)first_place(l1, is_code, line),
        .hash = (uint16_t)(low + (low >> HASH_SHIFT) * HASH_FACTOR + is_code * HASH_OF_CODE),
    };
}

/* Returns the place of the key's line, clean or dirty, or else NOWHERE. */
FAST_PATH static inline uint32_t search(const struct quick_l1 *l1, uint64_t key,
                                        struct whereabouts where)
{
    const __m256i matches = _mm256_cmpeq_epi16(load(&l1->hashes[where.first_place]),
                                               _mm256_set1_epi16((int16_t)where.hash));
    for (uint32_t bits = (uint32_t)_mm256_movemask_epi8(matches) & 0x55555555; bits;
         bits &= bits - 1) {
        const uint32_t place = where.first_place + _tzcnt_u32(bits) / 2;
        if ((l1->keys[place] ^ key) <= KEY_DIRTY)
            return place;
    }
    return NOWHERE;
}

/* If another line has taken over the hint, that one merely needs a search. */
static void forget_hint(struct quick_l1 *l1, uint32_t place)
{
    l1->hints[l1->hashes[place] % QUICK_HINTS] = 0;
}

/*
 * Gives the set's oldest place to a line with this hash, and returns the place. It stores whole
 * vectors, since the next miss in the set would have to wait for a narrower store to finish.
 */
FAST_PATH static inline uint32_t evict(struct quick_l1 *l1, struct whereabouts where, uint32_t time)
{
    __m256i *stamps = (void *)&l1->stamps[where.first_place];
    __m256i *hashes = (void *)&l1->hashes[where.first_place];
    const __m256i former = *stamps;
    const __m128i oldest = _mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(former), _mm256_extracti128_si256(former, 1)));
    const __m256i is_oldest = _mm256_cmpeq_epi16(former, _mm256_broadcastw_epi16(oldest));
    const uint32_t place =
        where.first_place + _tzcnt_u32((uint32_t)_mm256_movemask_epi8(is_oldest)) / 2;
    forget_hint(l1, place);
    *stamps = _mm256_max_epu16(former, is_oldest & _mm256_set1_epi16((int16_t)time));
    *hashes = _mm256_blendv_epi8(*hashes, _mm256_set1_epi16((int16_t)where.hash), is_oldest);
    return place;
}

enum outcome { HIT, DIRTIED, MISSED };

FAST_PATH static inline __attribute__((always_inline)) enum outcome
touch(struct quick_l1 *l1, uint64_t key, struct whereabouts where, uint32_t time)
{
    enum outcome outcome = MISSED;
    uint32_t place = search(l1, key, where);
    if (place == NOWHERE) {
        place = evict(l1, where, time);
    } else {
        outcome = key > l1->keys[place] ? DIRTIED : HIT;
        key |= l1->keys[place];
        l1->stamps[place] = (uint16_t)time;
    }
    l1->keys[place] = key;
    l1->hints[where.hash % QUICK_HINTS] = key + place;
    return outcome;
}

FAST_PATH static void drop(struct quick_l1 *l1, uint64_t line)
{
    const uint32_t place = search(l1, key_of(l1, line), whereabouts_of(l1, false, line));
    if (place == NOWHERE)
        return;
    forget_hint(l1, place);
    l1->keys[place] = 0;
    l1->stamps[place] = place % QUICK_WAYS;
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
        const uint64_t key = key_of(l1, line) | (uint64_t)writes * KEY_DIRTY;
        const enum outcome outcome = touch(l1, key, whereabouts_of(l1, is_code, line), ++l1->time);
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

FAST_PATH static inline void store_in_order(void *memory, __m256i lanes)
{
    _mm256_store_si256(memory, _mm256_permute4x64_epi64(lanes, 0xd8));
}

/* Fills in the batch for eight records from `at`, and returns their reads and writes. */
FAST_PATH static inline __m256i locate(struct batch *batch, const uint64_t *records, size_t at,
                                       uint32_t line_bits, const struct geometry caches[2])
{
    static const uint32_t flags[RECORDS_IN_VECTOR] = {
        [RECORD_READ] = KEY_VALID,
        [RECORD_WRITE] = KEY_VALID | KEY_DIRTY,
        [RECORD_UPDATE] = KEY_VALID | KEY_DIRTY,
        [RECORD_STREAM] = KEY_VALID,
        [RECORD_FETCH] = KEY_VALID,
    };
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
    const __m256 first = _mm256_castsi256_ps(load(records + at));
    const __m256 second = _mm256_castsi256_ps(load(records + at + 4));
    const lanes low = (lanes)_mm256_shuffle_ps(first, second, 0x88);
    const lanes high = (lanes)_mm256_shuffle_ps(first, second, 0xdd);
    const __m256i kinds = (__m256i)(high >> (RECORD_KIND_SHIFT - 32));

    const lanes lines = low >> line_bits;
    const lanes spans = (lanes)(lines != (low + (high << 8 >> 24)) >> line_bits);
    const lanes is_code = (lanes)((lanes)kinds == RECORD_FETCH);
    const lanes hashes = lines + (lines >> HASH_SHIFT) * HASH_FACTOR + (is_code & HASH_OF_CODE);
    const __m256i fixed = look_up(fixed_hints, kinds) | (__m256i)(spans & HINT_FOR_NONE);
    store_in_order(batch->hint_numbers + at,
                   _mm256_max_epu32((__m256i)(hashes % QUICK_HINTS), fixed));

    const lanes set_masks = (is_code & (caches[1].sets - 1)) | (~is_code & (caches[0].sets - 1));
    const lanes sets = (lines & set_masks) | (is_code & QUICK_SETS);
    store_in_order(batch->whereabouts + at, (__m256i)(sets * QUICK_WAYS | hashes << 16));

    const __m256i is_branch = _mm256_cmpeq_epi32(kinds, _mm256_set1_epi32(RECORD_BRANCH));
    const lanes addresses = lines << line_bits;
    const __m256i low_keys =
        ((__m256i)(addresses << PLACE_BITS) | look_up(flags, kinds)) & ~is_branch;
    const __m256i high_keys =
        (__m256i)(high << PLACE_BITS | addresses >> (32 - PLACE_BITS)) & ~is_branch;
    _mm256_store_si256((void *)(batch->keys + at), _mm256_unpacklo_epi32(low_keys, high_keys));
    _mm256_store_si256((void *)(batch->keys + at + 4), _mm256_unpackhi_epi32(low_keys, high_keys));
    return look_up(tallies, kinds);
}

FAST_PATH static void locate_batch(struct quick_l1 *l1, const uint64_t *records, size_t count,
                                   uint64_t counters[SIM_COUNTERS])
{
    const uint32_t line_bits = l1->line_bits;
    const struct geometry caches[] = {l1->caches[0], l1->caches[1]};
    __m256i sums = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += RECORDS_IN_VECTOR)
        sums = _mm256_add_epi32(sums, locate(&l1->batch, records, i, line_bits, caches));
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
            const uint64_t hint_number = l1->batch.hint_numbers[i];
            const uint64_t hinted = l1->hints[hint_number] - l1->batch.keys[i];
            if (__builtin_expect(hinted < HIT_LIMIT, 1)) {
                l1->stamps[(uint16_t)hinted] = (uint16_t)++time;
            } else if (hint_number != HINT_FOR_NONE) {
                const uint64_t record = records[i];
                const enum outcome outcome =
                    touch(l1, l1->batch.keys[i], l1->batch.whereabouts[i], ++time);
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
