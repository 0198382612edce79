#include "simulator/models/filter.h"

#include <immintrin.h>

#include "simulator/models/host.h"
#include "simulator/models/record.h"

/* A key is a line's address with these bits. A slot covers the key that it holds or exceeds by 1.
 */
enum { KEY_DIRTY = 1, KEY_VALID = 2 };

static const uint32_t key_bits[FILTER_RULES] = {
    [RECORD_READ] = KEY_VALID,
    [RECORD_WRITE] = KEY_VALID | KEY_DIRTY,
    [RECORD_UPDATE] = KEY_VALID | KEY_DIRTY,
    [RECORD_FETCH] = KEY_VALID,
};

/* Reads and writes add up in the halves of one word. */
enum { ONE_READ = 1, ONE_WRITE = 1 << 16 };

static const uint32_t tallies[FILTER_RULES] = {
    [RECORD_READ] = ONE_READ,
    [RECORD_WRITE] = ONE_WRITE,
    [RECORD_UPDATE] = ONE_READ + ONE_WRITE,
    [RECORD_STREAM] = ONE_WRITE,
};

enum { RECORDS_IN_VECTOR = 8 };

void filter_prepare(struct filter *filter, struct geometry data, struct geometry code,
                    bool has_fast_paths)
{
    filter->has_fast_path = has_fast_paths;
    for (int kind = 0; kind < RECORD_BRANCH; kind++) {
        const struct geometry geometry = kind == RECORD_FETCH ? code : data;
        filter->rules.line_bits[kind] = geometry.line_bits;
        filter->rules.set_mask[kind] = geometry.sets - 1;
        filter->rules.first_slot[kind] = kind == RECORD_FETCH ? data.sets : 0;
    }
    /* Shifting away a whole lane gives every branch the key 0, which its slot always holds. */
    filter->rules.line_bits[RECORD_BRANCH] = 32;
    filter->rules.first_slot[RECORD_BRANCH] = data.sets + code.sets;
}

/* Returns whether the slot had to change. */
static inline bool remember(uint64_t *slot, uint64_t key)
{
    const uint64_t former = *slot;
    const bool is_new = former - key > KEY_DIRTY;
    *slot = is_new ? key : former;
    return is_new;
}

/* Takes any record. */
static bool matters(struct filter *filter, uint64_t record)
{
    const enum record_kind kind = record_kind(record);
    if (kind == RECORD_BRANCH)
        return false;
    const uint32_t line_bits = filter->rules.line_bits[kind];
    uint64_t *slots = filter->latest + filter->rules.first_slot[kind];
    const uint64_t last = (record_address(record) + record_detail(record)) >> line_bits;
    bool is_new = kind == RECORD_STREAM;
    for (uint64_t line = record_address(record) >> line_bits; line <= last; line++) {
        uint64_t *slot = &slots[line & filter->rules.set_mask[kind]];
        if (kind == RECORD_STREAM)
            *slot = 0;
        else
            is_new |= remember(slot, line << line_bits | key_bits[kind]);
    }
    return is_new;
}

FAST_PATH static inline __m256i load(const void *memory)
{
    return _mm256_loadu_si256(memory);
}

FAST_PATH static inline __m256i look_up(const uint32_t table[FILTER_RULES], __m256i kinds)
{
    return _mm256_permutevar8x32_epi32(load(table), kinds);
}

/*
 * Works out the keys and slots of eight records, and returns their tallies. A record that spans
 * lines or is non-temporal gets a negative slot.
 */
FAST_PATH static inline __m256i locate(struct filter *filter, const uint64_t *records, size_t at)
{
    /* These lanes hold the records in the order 0, 1, 4, 5, 2, 3, 6, 7. */
    const __m256 first = _mm256_castsi256_ps(load(records + at));
    const __m256 second = _mm256_castsi256_ps(load(records + at + 4));
    const __m256i low = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88));
    const __m256i high = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0xdd));
    const __m256i kinds = _mm256_srli_epi32(high, RECORD_KIND_SHIFT - 32);
    const __m256i details = _mm256_srli_epi32(_mm256_slli_epi32(high, 8), 24);

    const __m256i line_bits = look_up(filter->rules.line_bits, kinds);
    const __m256i lines = _mm256_srlv_epi32(low, line_bits);
    const __m256i last_lines = _mm256_srlv_epi32(_mm256_add_epi32(low, details), line_bits);
    const __m256i is_unusual = ~_mm256_cmpeq_epi32(lines, last_lines) |
                               _mm256_cmpeq_epi32(kinds, _mm256_set1_epi32(RECORD_STREAM));
    const __m256i slots = _mm256_add_epi32(lines & look_up(filter->rules.set_mask, kinds),
                                           look_up(filter->rules.first_slot, kinds));
    _mm256_store_si256((void *)&filter->slots[at],
                       _mm256_permute4x64_epi64(slots | is_unusual, 0xd8));

    const __m256i low_keys = _mm256_sllv_epi32(lines, line_bits) | look_up(key_bits, kinds);
    const __m256i high_keys = high & _mm256_set1_epi32(UINT16_MAX) &
                              ~_mm256_cmpeq_epi32(kinds, _mm256_set1_epi32(RECORD_BRANCH));
    _mm256_store_si256((void *)&filter->keys[at], _mm256_unpacklo_epi32(low_keys, high_keys));
    _mm256_store_si256((void *)&filter->keys[at + 4], _mm256_unpackhi_epi32(low_keys, high_keys));
    return look_up(tallies, kinds);
}

/* The count is a multiple of the records in a vector. Returns the new end of those kept. */
FAST_PATH static uint64_t *filter_batch(struct filter *filter, const uint64_t *records,
                                        size_t count, uint64_t *kept, uint32_t *tally)
{
    __m256i sums = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += RECORDS_IN_VECTOR)
        sums = _mm256_add_epi32(sums, locate(filter, records, i));
    sums = _mm256_hadd_epi32(sums, sums);
    sums = _mm256_hadd_epi32(sums, sums);
    *tally += (uint32_t)_mm256_extract_epi32(sums, 0) + (uint32_t)_mm256_extract_epi32(sums, 4);

    size_t kept_count = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const int64_t slot = filter->slots[i];
        kept[kept_count] = records[i];
        if (__builtin_expect(slot < 0, 0))
            kept_count += matters(filter, records[i]);
        else
            kept_count += remember(&filter->latest[slot], filter->keys[i]);
    }
    return kept + kept_count;
}

size_t filter_run(struct filter *filter, uint64_t *records, size_t count,
                  uint64_t counters[SIM_COUNTERS])
{
    uint64_t *kept = records;
    uint32_t tally = 0;
    size_t done = 0;
    const size_t in_vectors = filter->has_fast_path ? count - count % RECORDS_IN_VECTOR : 0;
    while (done < in_vectors) {
        const size_t batch = in_vectors - done < FILTER_BATCH ? in_vectors - done : FILTER_BATCH;
        kept = filter_batch(filter, records + done, batch, kept, &tally);
        done += batch;
    }
    for (; done < count; done++) {
        const uint64_t record = records[done];
        tally += tallies[record_kind(record)];
        *kept = record;
        kept += matters(filter, record);
    }
    counters[SIM_L1_READS] += tally % ONE_WRITE;
    counters[SIM_L1_WRITES] += tally / ONE_WRITE;
    return (size_t)(kept - records);
}
