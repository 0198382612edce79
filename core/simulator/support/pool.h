/* Small objects of one size. The caller does the locking. */
#ifndef SIMULATOR_SUPPORT_POOL_H
#define SIMULATOR_SUPPORT_POOL_H

#include <string.h>

#include "simulator/support/host.h"

struct pool {
    struct pool *first_free;
};

static inline void pool_give(struct pool *pool, void *object)
{
    *(struct pool *)object = *pool;
    pool->first_free = object;
}

/* The object is zeroed. */
static inline void *pool_take(struct pool *pool, size_t size)
{
    if (!pool->first_free)
        return memory_insist(size);
    struct pool *object = pool->first_free;
    *pool = *object;
    return memset(object, 0, size);
}

#endif
