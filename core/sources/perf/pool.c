#include "sources/perf/pool.h"

#include <stdlib.h>

#include "system/error.h"
#include "system/lock.h"
#include "system/thread_token.h"

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static struct pool *all_pools;
static struct pool *spare_pools;
static pthread_key_t own_pool;
static void (*empty_at_exit)(struct pool *pool);

static void make_spare(struct pool *pool)
{
    pool->next_spare = spare_pools;
    spare_pools = pool;
}

static void give_back(void *value)
{
    struct pool *pool = value;
    lock_take(&pool->lock);
    empty_at_exit(pool);
    pool->owner = 0;
    lock_drop(&pool->lock);

    lock_take(&list_lock);
    make_spare(pool);
    lock_drop(&list_lock);
}

int pools_initialise(void (*end_thread)(struct pool *pool))
{
    if (empty_at_exit)
        return PAPI_OK;
    if (pthread_key_create(&own_pool, give_back) != 0)
        return FAIL(PAPI_ESYS, "The process has no thread-specific key left. Delete one first.");
    empty_at_exit = end_thread;
    return PAPI_OK;
}

static struct pool *claim_pool(void)
{
    lock_take(&list_lock);
    struct pool *pool = spare_pools;
    if (pool) {
        spare_pools = pool->next_spare;
    } else if ((pool = calloc(1, sizeof *pool))) {
        pthread_mutex_init(&pool->lock, NULL);
        pool->next = all_pools;
        all_pools = pool;
    }
    if (pool && pthread_setspecific(own_pool, pool) != 0) {
        make_spare(pool);
        pool = NULL;
    }
    lock_drop(&list_lock);
    return pool;
}

struct pool *pool_lock_own(void)
{
    struct pool *pool = pool_lock_own_if_any();
    if (!pool && (pool = claim_pool())) {
        lock_take(&pool->lock);
        pool->owner = thread_token();
    }
    return pool;
}

struct pool *pool_lock_own_if_any(void)
{
    struct pool *pool = pthread_getspecific(own_pool);
    if (pool)
        lock_take(&pool->lock);
    return pool;
}

struct pool *pool_lock_of(const struct pool_lease *lease)
{
    struct pool *pool;
    while ((pool = lease->pool)) {
        lock_take(&pool->lock);
        if (lease->pool == pool)
            break;
        lock_drop(&pool->lock);
    }
    return pool;
}

void pool_unlock(struct pool *pool)
{
    lock_drop(&pool->lock);
}

struct pool *pools_lock_all(void)
{
    lock_take(&list_lock);
    for (struct pool *pool = all_pools; pool; pool = pool->next)
        lock_take(&pool->lock);
    return all_pools;
}

void pools_unlock_all(void)
{
    for (struct pool *pool = all_pools; pool; pool = pool->next)
        lock_drop(&pool->lock);
    lock_drop(&list_lock);
}

void pools_reset_in_child(void (*empty)(struct pool *pool))
{
    spare_pools = NULL;
    for (struct pool *pool = all_pools; pool; pool = pool->next) {
        empty(pool);
        if (pool->owner != thread_token()) {
            pool->owner = 0;
            make_spare(pool);
        }
    }
}
