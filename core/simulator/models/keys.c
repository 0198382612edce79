#include "simulator/models/keys.h"

#include "simulator/models/lanes.h"

/* Reads and writes add up in the halves of one word. */
enum { ONE_READ = 1, ONE_WRITE = 1 << 16 };

static const uint32_t tallies[LANES] = {
    [RECORD_READ] = ONE_READ,
    [RECORD_WRITE] = ONE_WRITE,
    [RECORD_UPDATE] = ONE_READ + ONE_WRITE,
    [RECORD_STREAM] = ONE_WRITE,
};

static const uint32_t flags[LANES] = {
    [RECORD_READ] = KEY_VALID,
    [RECORD_WRITE] = KEY_VALID | KEY_DIRTY,
    [RECORD_UPDATE] = KEY_VALID | KEY_DIRTY,
    [RECORD_STREAM] = KEY_UNUSUAL,
    [RECORD_FETCH] = KEY_VALID | KEY_CODE,
    [RECORD_BRANCH] = KEY_OF_BRANCH,
};

FAST_PATH static inline lanes look_up(const uint32_t table[LANES], lanes kinds)
{
    return (lanes)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)table),
                                              (__m256i)kinds);
}

FAST_PATH static inline lanes hashes_of(lanes addresses, uint32_t line_bits)
{
    const lanes lines =
        (lanes)_mm256_srlv_epi32((__m256i)addresses, _mm256_set1_epi32((int)line_bits));
    /* Only the low half of each product matters. */
    const __m256i products =
        _mm256_mullo_epi16((__m256i)(lines >> HASH_BITS), _mm256_set1_epi32(HASH_FACTOR));
    return (lines + (lanes)products) % HASHES;
}

FAST_PATH void keys_of_records(uint64_t *keys, const uint64_t *records, size_t count,
                               uint32_t line_bits, uint64_t counters[SIM_COUNTERS])
{
    const uint32_t offsets = (1U << line_bits) - 1;
    lanes sums = {0};
    for (size_t i = 0; i < count; i += LANES) {
        struct halves some = halves_load(records + i);
        const lanes kinds = kinds_of(some);
        sums += look_up(tallies, kinds);

        const lanes is_branch = (lanes)(kinds == RECORD_BRANCH);
        some.low &= ~is_branch;
        some.high &= ~is_branch;
        const lanes low = (some.low & ~offsets) << KEY_SHIFT | look_up(flags, kinds) |
                          (spanning(some, offsets) & KEY_UNUSUAL) | hashes_of(some.low, line_bits);
        halves_store(keys + i, low, some.high << KEY_SHIFT | some.low >> (32 - KEY_SHIFT));
    }
    uint32_t tally = 0;
    for (int i = 0; i < LANES; i++)
        tally += sums[i];
    counters[SIM_L1_READS] += tally % ONE_WRITE;
    counters[SIM_L1_WRITES] += tally / ONE_WRITE;
}
