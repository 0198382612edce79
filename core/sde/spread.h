/* Spreads threads or objects over cache lines, so that they seldom share one. */
#ifndef SDE_SPREAD_H
#define SDE_SPREAD_H

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* Gives a number of so many bits, from 1 to 63. */
static inline size_t spread(uint64_t key, unsigned bits)
{
    return (size_t)(key * GOLDEN_RATIO >> (64 - bits));
}

#endif
