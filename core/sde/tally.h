/* The value of a created counter. Threads add to different cache lines, and take no lock. */
#ifndef SDE_TALLY_H
#define SDE_TALLY_H

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "sde/spread.h"
#include "system/thread_token.h"

enum { STRIPE_BITS = 4, STRIPES = 1 << STRIPE_BITS };

struct tally {
    struct stripe {
        _Alignas(CACHE_LINE) _Atomic uint64_t shared;
        _Atomic uintptr_t owner; /* the token of the first thread that came here, or 0 */
        _Atomic uint64_t own;    /* what that thread has added */
    } stripes[STRIPES];
    _Atomic uint64_t zero; /* the sum of the stripes that stands for 0 */
};

static inline struct tally *tally_create(void)
{
    struct tally *tally = aligned_alloc(_Alignof(struct tally), sizeof *tally);
    return tally ? memset(tally, 0, sizeof *tally) : NULL;
}

static inline void tally_add(struct tally *tally, long long increment)
{
    const uintptr_t thread = thread_token();
    struct stripe *stripe = &tally->stripes[spread(thread, STRIPE_BITS)];
#ifdef __x86_64__
    /* No signal can split one instruction, and it is several times faster without the lock. */
    uintptr_t owner = stripe->owner;
    if (__builtin_expect(owner == thread, 1) ||
        (!owner && atomic_compare_exchange_strong(&stripe->owner, &owner, thread))) {
        __asm__ volatile("addq %1, %0"
                         : "+m"(*(uint64_t *)&stripe->own)
                         : "r"(increment)
                         : "memory");
        return;
    }
#endif
    stripe->shared += (uint64_t)increment;
}

static inline uint64_t tally_sum(const struct tally *tally)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < STRIPES; i++)
        sum += tally->stripes[i].shared + tally->stripes[i].own;
    return sum;
}

static inline int64_t tally_value(const struct tally *tally)
{
    const uint64_t zero = tally->zero;
    return (int64_t)(tally_sum(tally) - zero);
}

static inline void tally_set(struct tally *tally, int64_t value)
{
    tally->zero = tally_sum(tally) - (uint64_t)value;
}

#endif
