#include "system/lock.h"

#include <signal.h>

#include "system/error.h"

static pthread_mutex_t library = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local struct {
    int depth;
    int cancel_state;
    sigset_t signals;
} held;

void interruptions_block(void)
{
    error_defer();
    if (held.depth > 0) {
        held.depth++;
        return;
    }
    /* Blocking these would turn a fault, or a sandbox's trap, into the death of the process. */
    static const int synchronous[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof synchronous / sizeof *synchronous; i++)
        sigdelset(&blocked, synchronous[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &held.signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &held.cancel_state);
    /* Only now: a handler that ran before the mask was set must find the depth at 0. */
    held.depth = 1;
}

void interruptions_allow(void)
{
    if (--held.depth == 0) {
        pthread_setcancelstate(held.cancel_state, NULL);
        pthread_sigmask(SIG_SETMASK, &held.signals, NULL);
    }
    error_deliver();
}

void lock_take(pthread_mutex_t *lock)
{
    interruptions_block();
    pthread_mutex_lock(lock);
}

void lock_drop(pthread_mutex_t *lock)
{
    pthread_mutex_unlock(lock);
    interruptions_allow();
}

void library_lock(void)
{
    lock_take(&library);
}

void library_unlock(void)
{
    lock_drop(&library);
}
