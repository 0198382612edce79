#include "system/lock.h"

#include <signal.h>

#include "system/error.h"
#include "system/signal_mask.h"

static pthread_mutex_t library = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local struct {
    int depth;
    int cancel_state;
    int library_depth;
    void (*before_block)(void);
    void (*after_allow)(void);
    sigset_t signals;
} held;

static void run_once(void (**place)(void))
{
    void (*call)(void) = *place;
    *place = NULL;
    if (call)
        call();
}

void interruptions_before_next_block(void (*call)(void))
{
    held.before_block = call;
}

void interruptions_after_next_allow(void (*call)(void))
{
    held.after_allow = call;
}

void interruptions_block(void)
{
    run_once(&held.before_block);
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
    signal_mask_change(SIG_BLOCK, &blocked, &held.signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &held.cancel_state);
    /* Only now: a handler that ran before the mask was set must find the depth at 0. */
    held.depth = 1;
}

void interruptions_allow(void)
{
    if (--held.depth == 0) {
        pthread_setcancelstate(held.cancel_state, NULL);
        signal_mask_change(SIG_SETMASK, &held.signals, NULL);
    }
    error_deliver();
    if (held.depth == 0)
        run_once(&held.after_allow);
}

bool interruptions_were_blocked(int signal)
{
    return sigismember(&held.signals, signal);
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
    interruptions_block();
    if (held.library_depth++ == 0)
        pthread_mutex_lock(&library);
}

void library_unlock(void)
{
    if (--held.library_depth == 0)
        pthread_mutex_unlock(&library);
    interruptions_allow();
}
