/* Eight records side by side, for the fast paths that look at every one. */
#ifndef SIMULATOR_MODELS_LANES_H
#define SIMULATOR_MODELS_LANES_H

#include <immintrin.h>

#include "simulator/models/host.h"
#include "simulator/models/record.h"

enum { LANES = 8 };
typedef uint32_t lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

/* The halves of eight words, in an order that only storing them undoes. */
struct halves {
    lanes low, high;
};

FAST_PATH static inline struct halves halves_load(const uint64_t words[LANES])
{
    const __m256 first = _mm256_loadu_ps((const void *)words);
    const __m256 second = _mm256_loadu_ps((const void *)(words + LANES / 2));
    return (struct halves){(lanes)_mm256_shuffle_ps(first, second, 0x88),
                           (lanes)_mm256_shuffle_ps(first, second, 0xdd)};
}

FAST_PATH static inline void halves_store(uint64_t words[LANES], lanes low, lanes high)
{
    _mm256_storeu_si256((void *)words, _mm256_unpacklo_epi32((__m256i)low, (__m256i)high));
    _mm256_storeu_si256((void *)(words + LANES / 2),
                        _mm256_unpackhi_epi32((__m256i)low, (__m256i)high));
}

/* Ones in each lane that is over the limit. All are below 2^31. */
FAST_PATH static inline lanes lanes_exceed(lanes values, uint32_t limit)
{
    return (lanes)_mm256_cmpgt_epi32((__m256i)values, _mm256_set1_epi32((int)limit));
}

FAST_PATH static inline lanes kinds_of(struct halves records)
{
    return records.high >> (RECORD_KIND_SHIFT - 32);
}

FAST_PATH static inline lanes details_of(struct halves records)
{
    return records.high >> (RECORD_ADDRESS_BITS - 32) & UINT8_MAX;
}

/* Ones for each access that goes beyond its line or page, whose offsets have these bits. */
FAST_PATH static inline lanes spanning(struct halves records, uint32_t offsets)
{
    return lanes_exceed((records.low & offsets) + details_of(records), offsets);
}

#endif
