#include "sde/locks.h"

#include <pthread.h>

#include "sde/event.h"

/* Few, since ThreadSanitizer aborts a program that holds 64 locks, and libpapi has its own. */
enum { LOCK_BITS = 3, LOCKS = 1 << LOCK_BITS };

static pthread_mutex_t of_changes = PTHREAD_MUTEX_INITIALIZER;
static struct {
    _Alignas(CACHE_LINE) pthread_mutex_t lock;
} of_contents[LOCKS] = {[0 ... LOCKS - 1] = {PTHREAD_MUTEX_INITIALIZER}};

void changes_lock(void)
{
    pthread_mutex_lock(&of_changes);
}

void changes_unlock(void)
{
    pthread_mutex_unlock(&of_changes);
}

void contents_lock(const void *owner)
{
    pthread_mutex_lock(&of_contents[spread((uintptr_t)owner, LOCK_BITS)].lock);
}

void contents_unlock(const void *owner)
{
    pthread_mutex_unlock(&of_contents[spread((uintptr_t)owner, LOCK_BITS)].lock);
}

static void lock_all(void)
{
    changes_lock();
    for (size_t i = 0; i < LOCKS; i++)
        pthread_mutex_lock(&of_contents[i].lock);
}

static void unlock_all(void)
{
    for (size_t i = 0; i < LOCKS; i++)
        pthread_mutex_unlock(&of_contents[i].lock);
    changes_unlock();
}

static void unlock_in_child(void)
{
    events_forget_readers();
    unlock_all();
}

/* So early, the locks are free again in the fork handlers of the libraries that use libsde. */
__attribute__((constructor(101))) static void watch_forks(void)
{
    pthread_atfork(lock_all, unlock_all, unlock_in_child);
}
