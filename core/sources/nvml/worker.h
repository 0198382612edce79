/*
 * The thread that takes NVML's readings. NVML takes locks, allocates and may need a deep stack, so
 * a signal handler must not call it. A handler can hand a job to this thread, though, and give up
 * if the code that it interrupted keeps that job from ending.
 *
 * One thread at a time calls these, with signals blocked.
 */
#ifndef SOURCES_NVML_WORKER_H
#define SOURCES_NVML_WORKER_H

#include <stdbool.h>

int worker_start(void);

/*
 * These two are safe in a signal handler, and give up after five seconds. The job then goes on, so
 * the first must succeed before the next job, a stop, or any use of what the job uses.
 */
bool worker_await_idle(void);
bool worker_run(void (*job)(void));

void worker_stop(void);

#endif
