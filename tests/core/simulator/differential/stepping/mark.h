/* Tells `stepper --from-mark` where to begin. Any other run ignores the signal. */
#ifndef STEPPING_MARK_H
#define STEPPING_MARK_H

#include <signal.h>
#include <unistd.h>

enum { MARK_SIGNAL = SIGWINCH };

static inline void mark(void)
{
    kill(getpid(), MARK_SIGNAL);
}

#endif
