/*
 * The thread that makes every call of NVML. NVML takes locks, allocates and needs a deep stack, so
 * a signal handler must not call it. A handler can hand a job to this thread, though, and give up
 * if the code that it interrupted keeps that job from ending.
 *
 * The caller holds one lock for all of these, so signals are blocked.
 */
#ifndef SOURCES_NVML_WORKER_H
#define SOURCES_NVML_WORKER_H

#include <stdbool.h>

/* Does nothing if the thread exists. */
int worker_start(void);
/* Only while it is idle. */
void worker_stop(void);
bool worker_exists(void);

/* These two are safe in a signal handler, and give false if the time runs out. */
/* A job that was given up goes on, so call this before touching what jobs use. */
bool worker_await_idle(int seconds);
bool worker_run(void (*job)(void), int seconds);

#endif
