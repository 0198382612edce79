/* Reading a counter through its mapped page, without a system call. */
#ifndef SOURCES_PERF_PAGE_H
#define SOURCES_PERF_PAGE_H

#include <stdatomic.h>

#include "sources/perf/counter_register.h"
#include "sources/perf/kernel.h"

/* cap_user_rdpmc; the compiler tests the whole word in fewer instructions than the bit-field. */
enum { CAPABILITY_USER_READ = 1 << 2 };

/* By how much the counter's register is narrower than 64 bits. It never changes. */
static inline uint64_t page_spare_bits(counter_page *page)
{
    return (64U - page->pmc_width) % 64U;
}

/*
 * Only the counted thread may call this: any other gets a wrong number and no error.
 * Returns false while the counter is off the PMU or unreadable; read() then tells more.
 */
__attribute__((always_inline)) static inline bool page_read(counter_page *page, uint64_t spare_bits,
                                                            uint64_t *count)
{
    uint32_t sequence;
    do {
        /* The kernel rewrites the page on this CPU, so only the compiler must keep the order. */
        sequence = page->lock;
        atomic_signal_fence(memory_order_seq_cst);
        uint64_t raw;
        if (!(page->capabilities & CAPABILITY_USER_READ) ||
            !counter_register_read(page->index, &raw))
            return false;
        /* The offset expects the register sign-extended. */
        *count = (uint64_t)page->offset + (uint64_t)((int64_t)(raw << spare_bits) >> spare_bits);
        atomic_signal_fence(memory_order_seq_cst);
    } while (__builtin_expect(page->lock != sequence, 0));
    return true;
}

#endif
