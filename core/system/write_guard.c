#include "system/write_guard.h"

#include <errno.h>
#include <time.h>

#include "system/signal_mask.h"

void write_guard_begin(struct write_guard *guard)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    signal_mask_change(SIG_BLOCK, &signals, &guard->mask);
    sigpending(&signals);
    guard->had_sigpipe = sigismember(&signals, SIGPIPE);
    guard->had_sigxfsz = sigismember(&signals, SIGXFSZ);
}

/* The kernel sends it to the writing thread, whose own signals are taken before the process's. */
static void discard(int signal)
{
    const int saved_errno = errno;
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    sigtimedwait(&one, NULL, &(struct timespec){0});
    errno = saved_errno;
}

void write_guard_end(const struct write_guard *guard, int error)
{
    if (error == EPIPE && !guard->had_sigpipe)
        discard(SIGPIPE);
    if (error == EFBIG && !guard->had_sigxfsz)
        discard(SIGXFSZ);
    signal_mask_change(SIG_SETMASK, &guard->mask, NULL);
}
