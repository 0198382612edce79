/*
 * One set of a cache, in order of use with the latest line first, in either of two layouts. A tag
 * is a line's number plus one, so zeroed memory is an empty set.
 */
#ifndef SIMULATOR_MODELS_SET_H
#define SIMULATOR_MODELS_SET_H

#include <immintrin.h>
#include <stdint.h>

#include "simulator/models/host.h"

/* What a set held of a line before an operation on it. */
struct finding {
    bool is_present;
    bool is_dirty;
};

/* A plain set has a word for each way: the tag, above a bit that says whether it is dirty. */

static inline struct finding plain_set_touch(uint64_t *set, uint32_t ways, uint64_t tag,
                                             bool writes)
{
    struct finding found = {false, false};
    uint64_t moving = 0;
    /* Searching and ageing are one pass: each line moves down into the place of the next. */
    for (uint32_t way = 0; way < ways; way++) {
        const uint64_t displaced = set[way];
        set[way] = moving;
        if (displaced >> 1 == tag) {
            found = (struct finding){true, displaced & 1};
            break;
        }
        moving = displaced;
    }
    set[0] = tag << 1 | found.is_dirty | writes;
    return found;
}

static inline bool plain_set_mark(uint64_t *set, uint32_t ways, uint64_t tag)
{
    for (uint32_t way = 0; way < ways; way++)
        if (set[way] >> 1 == tag) {
            const bool was_dirty = set[way] & 1;
            set[way] |= 1;
            return was_dirty;
        }
    return false;
}

static inline void plain_set_drop(uint64_t *set, uint32_t ways, uint64_t tag)
{
    uint32_t way = 0;
    while (way < ways && set[way] >> 1 != tag)
        way++;
    for (; way < ways; way++)
        set[way] = way + 1 < ways ? set[way + 1] : 0;
}

/*
 * A sliced set keeps byte N of all its tags in slice N, so that three vectors compare and move
 * them without a branch. It always orders 16 lines; with fewer ways, the last are those evicted.
 */
enum { SLICED_WAYS = 16, SLICES = 6, SLICE_PAIRS = SLICES / 2 };

struct sliced_set {
    _Alignas(64) union {
        uint8_t slices[SLICES][SLICED_WAYS];
        __m256i pairs[SLICE_PAIRS];
    };
    uint32_t dirty; /* a bit for each way */
};

/* Bytes 2 * pair and 2 * pair + 1 of the tag, each filling half of a vector. */
FAST_PATH static inline __m256i tag_pair(uint64_t tag, int pair)
{
    const int64_t ones = 0x0101010101010101;
    const int64_t even = ones * 2 * pair;
    const __m256i bytes = _mm256_setr_epi64x(even, even, even + ones, even + ones);
    return _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)tag), bytes);
}

/* In both halves, a byte of ones for the way that has the tag. */
FAST_PATH static inline __m256i sliced_set_match(const struct sliced_set *set, uint64_t tag)
{
    const __m256i halves = _mm256_cmpeq_epi8(set->pairs[0], tag_pair(tag, 0)) &
                           _mm256_cmpeq_epi8(set->pairs[1], tag_pair(tag, 1)) &
                           _mm256_cmpeq_epi8(set->pairs[2], tag_pair(tag, 2));
    return halves & _mm256_permute2x128_si256(halves, halves, 1);
}

FAST_PATH static inline uint32_t way_bit(__m256i match, uint32_t ways)
{
    return _bzhi_u32((uint32_t)_mm256_movemask_epi8(match), ways);
}

FAST_PATH static inline struct finding sliced_set_touch(struct sliced_set *set, uint32_t ways,
                                                        uint64_t tag, bool writes)
{
    const __m256i match = sliced_set_match(set, tag);
    /* One less than each 128-bit half has the top bit in every byte up to the match, if any. */
    const __m256i borrows = _mm256_alignr_epi8(_mm256_cmpeq_epi64(match, _mm256_setzero_si256()),
                                               _mm256_set1_epi8(-1), 8);
    const __m256i ageing = _mm256_add_epi64(match, borrows);
#pragma GCC unroll 3
    for (int i = 0; i < SLICE_PAIRS; i++) {
        const __m256i moved = _mm256_alignr_epi8(set->pairs[i], tag_pair(tag, i), 15);
        set->pairs[i] = _mm256_blendv_epi8(set->pairs[i], moved, ageing);
    }
    const uint32_t way = way_bit(match, ways);
    const uint32_t dirty = set->dirty;
    const struct finding found = {way != 0, (dirty & way) != 0};
    /* Adding the bits of the ways that age moves them up by one. */
    set->dirty = ((dirty & ~way) + (dirty & (way - 1))) | found.is_dirty | writes;
    return found;
}

FAST_PATH static inline bool sliced_set_mark(struct sliced_set *set, uint32_t ways, uint64_t tag)
{
    const uint32_t way = way_bit(sliced_set_match(set, tag), ways);
    const bool was_dirty = set->dirty & way;
    set->dirty |= way;
    return was_dirty;
}

FAST_PATH static inline void sliced_set_drop(struct sliced_set *set, uint32_t ways, uint64_t tag)
{
    const uint32_t dropped = way_bit(sliced_set_match(set, tag), ways);
    if (!dropped)
        return;
    const __m256i numbers = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    const __m256i stays = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)_tzcnt_u32(dropped)), numbers);
    /* The evicted lines go too, or one of them would move back in. */
    const __m256i is_kept = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(ways - 1)), numbers);
    for (int i = 0; i < SLICE_PAIRS; i++)
        set->pairs[i] =
            _mm256_blendv_epi8(_mm256_srli_si256(set->pairs[i], 1), set->pairs[i], stays) & is_kept;
    set->dirty = (set->dirty & (dropped - 1)) | (set->dirty >> 1 & -dropped);
}

#endif
