/* The ranks on a host share its last caches. Each gets sets of its own, so that its counts repeat.
 */
#ifndef SIMULATOR_COMMON_CACHE_SHARE_H
#define SIMULATOR_COMMON_CACHE_SHARE_H

#include <stdint.h>

/* The ranks on each of so many caches, with this one. It is 1 if no launcher's variable tells. */
uint32_t ranks_per_cache(uint32_t cache_count);

static inline uint32_t share_of_sets(uint32_t sets, uint32_t ranks)
{
    return sets > ranks ? sets / ranks : 1;
}

#endif
