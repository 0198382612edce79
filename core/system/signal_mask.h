#ifndef SYSTEM_SIGNAL_MASK_H
#define SYSTEM_SIGNAL_MASK_H

#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/*
 * As pthread_sigmask, but by system call. A profiler's wrapper of that function drops the signals
 * of the profiler from every mask, so restoring a mask through it would unblock them.
 */
static inline void signal_mask_change(int how, const sigset_t *signals, sigset_t *before)
{
    syscall(SYS_rt_sigprocmask, how, signals, before, _NSIG / 8);
}

#endif
