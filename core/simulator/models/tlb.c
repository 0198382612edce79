#include "simulator/models/tlb.h"

#include "simulator/models/lanes.h"

/* A tag is one more than the bits of an address from here on, so it is never 0 or SPANS. */
enum { TAG_SHIFT = SIM_TLB_PAGE_BITS + SIM_TLB_SET_BITS, SPANS = -1 };
enum { NO_SET = TLB_SETS * SIM_TLB_WAYS, BATCH = 256 };

/* Makes the tag the latest of its set, and returns whether it was absent. */
static bool touch(uint32_t set[SIM_TLB_WAYS], uint32_t tag)
{
    uint32_t moving = tag;
    for (int way = 0; way < SIM_TLB_WAYS; way++) {
        const uint32_t displaced = set[way];
        set[way] = moving;
        if (displaced == tag)
            return false;
        moving = displaced;
    }
    return true;
}

/* Returns whether the record missed. */
static bool serve(struct tlb *tlb, uint64_t record)
{
    if (record_kind(record) >= RECORD_FETCH)
        return false;
    const uint64_t last = (record_address(record) + record_detail(record)) >> SIM_TLB_PAGE_BITS;
    bool misses = false;
    for (uint64_t page = record_address(record) >> SIM_TLB_PAGE_BITS; page <= last; page++)
        misses |=
            touch(&tlb->tags[page % TLB_SETS * SIM_TLB_WAYS], (uint32_t)(page / TLB_SETS) + 1);
    return misses;
}

FAST_PATH static inline bool touch_quickly(uint32_t set[SIM_TLB_WAYS], uint32_t tag)
{
    const __m256i tags = _mm256_load_si256((void *)set);
    const __m256i wanted = _mm256_set1_epi32((int)tag);
    const uint32_t match = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi32(tags, wanted));
    /* Up to the match, if any, each way takes the tag of the one before. */
    const lanes ways = {0, 1, 2, 3, 4, 5, 6, 7};
    const lanes sources = ways + ~lanes_exceed(ways, _tzcnt_u32(match) / sizeof tag);
    const __m256i moved = _mm256_permutevar8x32_epi32(tags, (__m256i)sources);
    _mm256_store_si256((void *)set, _mm256_blend_epi32(moved, wanted, 1));
    return !match;
}

/* Writes a word for each record, with a tag in its low half and the start of a set in the other. */
FAST_PATH static inline void locate(uint64_t pages[LANES], const uint64_t records[LANES])
{
    const struct halves some = halves_load(records);
    const lanes is_no_access = lanes_exceed(kinds_of(some), RECORD_FETCH - 1);
    const lanes tags = ((some.high & UINT16_MAX) << (32 - TAG_SHIFT) | some.low >> TAG_SHIFT) + 1;
    const lanes sets = (some.low >> SIM_TLB_PAGE_BITS) % TLB_SETS * SIM_TLB_WAYS;
    halves_store(pages, (tags | spanning(some, (1U << SIM_TLB_PAGE_BITS) - 1)) & ~is_no_access,
                 (sets & ~is_no_access) | (NO_SET & is_no_access));
}

static inline bool charge(struct charges charges, size_t record, bool misses)
{
    if (charges.sites && misses)
        charges.cells[charges.sites[record] + CELL_TLB_MISSES]++;
    return misses;
}

/* The count is a multiple of LANES. Most accesses are to the latest page of their set. */
FAST_PATH static inline __attribute__((always_inline)) uint64_t
serve_pages(struct tlb *tlb, const uint64_t *records, size_t count, struct charges charges)
{
    _Alignas(64) union {
        uint64_t words[BATCH];
        struct {
            uint32_t tag, set;
        } pages[BATCH];
    } batch;
    for (size_t i = 0; i < count; i += LANES)
        locate(batch.words + i, records + i);
    uint64_t misses = 0;
    for (size_t group = 0; group < count; group += LANES) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint32_t tag = batch.pages[group + lane].tag;
            uint32_t *set = &tlb->tags[batch.pages[group + lane].set];
            if (__builtin_expect(*set != tag, 0))
                misses += charge(charges, group + lane,
                                 tag == (uint32_t)SPANS ? serve(tlb, records[group + lane])
                                                        : touch_quickly(set, tag));
        }
    }
    return misses;
}

/* Each call gets a copy of the code, so that sites cost nothing without a profile. */
FAST_PATH static uint64_t serve_batch(struct tlb *tlb, const uint64_t *records, size_t count,
                                      struct charges charges)
{
    return charges.sites ? serve_pages(tlb, records, count, charges)
                         : serve_pages(tlb, records, count, (struct charges){0});
}

uint64_t tlb_run(struct tlb *tlb, const uint64_t *records, size_t count, struct charges charges,
                 bool has_fast_paths)
{
    const size_t quick = has_fast_paths ? count - count % LANES : 0;
    uint64_t misses = 0;
    for (size_t i = 0; i < quick; i += BATCH)
        misses += serve_batch(tlb, records + i, quick - i < BATCH ? quick - i : BATCH,
                              charges_after(charges, i));
    for (size_t i = quick; i < count; i++)
        misses += charge(charges, i, serve(tlb, records[i]));
    return misses;
}
