#include "simulator/models/predictor.h"

#include <emmintrin.h>

/* Each is the position of a byte in the words below, so that one shift finds its successor. */
enum confidence {
    PROBABLY_NOT_TAKEN = 0,
    SURELY_NOT_TAKEN = 8,
    PROBABLY_TAKEN = 16,
    SURELY_TAKEN = 24
};

#define BECOMES(before, after) ((uint32_t)(after) << (before))

/* After a branch that is not taken, and after one that is. */
static const uint32_t successors[2] = {
    BECOMES(SURELY_NOT_TAKEN, SURELY_NOT_TAKEN) | BECOMES(PROBABLY_NOT_TAKEN, SURELY_NOT_TAKEN) |
        BECOMES(PROBABLY_TAKEN, PROBABLY_NOT_TAKEN) | BECOMES(SURELY_TAKEN, PROBABLY_TAKEN),
    BECOMES(SURELY_NOT_TAKEN, PROBABLY_NOT_TAKEN) | BECOMES(PROBABLY_NOT_TAKEN, PROBABLY_TAKEN) |
        BECOMES(PROBABLY_TAKEN, SURELY_TAKEN) | BECOMES(SURELY_TAKEN, SURELY_TAKEN),
};

enum { GROUP = 64 };

static inline __m128i four_kinds(const uint64_t *records)
{
    const __m128 halves = _mm_shuffle_ps(_mm_loadu_ps((const void *)records),
                                         _mm_loadu_ps((const void *)(records + 2)), 0xdd);
    return _mm_srli_epi32(_mm_castps_si128(halves), RECORD_KIND_SHIFT - 32);
}

/* A bit for each branch in the group. Testing each record in turn would be hard to predict. */
static inline uint64_t find_branches(const uint64_t *records, size_t count)
{
    uint64_t branches = 0;
    if (count < GROUP) {
        for (size_t i = 0; i < count; i++)
            branches |= (uint64_t)(record_kind(records[i]) == RECORD_BRANCH) << i;
        return branches;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP; i += 16) {
        const uint64_t *some = records + i;
        const __m128i kinds =
            _mm_packs_epi16(_mm_packs_epi32(four_kinds(some), four_kinds(some + 4)),
                            _mm_packs_epi32(four_kinds(some + 8), four_kinds(some + 12)));
        const __m128i matches = _mm_cmpeq_epi8(kinds, _mm_set1_epi8(RECORD_BRANCH));
        branches |= (uint64_t)_mm_movemask_epi8(matches) << i;
    }
    return branches;
}

static inline __attribute__((always_inline)) uint64_t
predict(struct predictor *predictor, const uint64_t *records, size_t count, struct charges charges)
{
    uint64_t mispredictions = 0;
    uint64_t history = predictor->history;
    for (size_t group = 0; group < count; group += GROUP)
        for (uint64_t left = find_branches(records + group, count - group); left;
             left &= left - 1) {
            const size_t i = group + (unsigned)__builtin_ctzll(left);
            const uint64_t branch = records[i];
            const uint64_t taken = record_detail(branch) & 1;
            uint8_t *prediction = &predictor->predictions[(branch ^ history) % PREDICTIONS];
            const uint32_t confidence = *prediction;
            const uint64_t is_wrong = (confidence / PROBABLY_TAKEN) ^ taken;
            mispredictions += is_wrong;
            if (charges.sites)
                charges.cells[charges.sites[i] + CELL_MISPREDICTIONS] += is_wrong;
            *prediction = (uint8_t)(successors[taken] >> confidence);
            history = history * 2 + taken;
        }
    predictor->history = history;
    return mispredictions;
}

/* Each call gets a copy of the code, so that sites cost nothing without a profile. */
uint64_t predictor_run(struct predictor *predictor, const uint64_t *records, size_t count,
                       struct charges charges)
{
    return charges.sites ? predict(predictor, records, count, charges)
                         : predict(predictor, records, count, (struct charges){0});
}
