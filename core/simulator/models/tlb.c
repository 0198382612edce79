#include "simulator/models/tlb.h"

uint64_t tlb_run(struct tlb *tlb, const uint64_t *records, size_t count)
{
    /* Picking the accesses out first saves a branch that is hard to predict. */
    size_t access_count = 0;
    for (size_t i = 0; i < count; i++) {
        tlb->accesses[access_count] = records[i];
        access_count += record_kind(records[i]) < RECORD_FETCH;
    }

    uint64_t miss_count = 0;
    for (size_t i = 0; i < access_count; i++) {
        const uint64_t address = record_address(tlb->accesses[i]);
        const uint64_t last = (address + record_detail(tlb->accesses[i])) >> TLB_PAGE_BITS;
        uint64_t page = address >> TLB_PAGE_BITS;
        if (__builtin_expect(page == last && tlb->latest[page % TLB_SETS] == tag_of(page), 1))
            continue;
        bool misses = false;
        for (; page <= last; page++) {
            tlb->latest[page % TLB_SETS] = tag_of(page);
            misses |= !cache_touch(&tlb->cache, page, false).is_present;
        }
        miss_count += misses;
    }
    return miss_count;
}
