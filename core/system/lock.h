/*
 * Locks that a signal handler or a cancellation cannot interrupt, so that PAPI_read in a handler
 * never meets half-changed state. They are taken in the order of the parts in api/initialisation.c.
 */
#ifndef SYSTEM_LOCK_H
#define SYSTEM_LOCK_H

#include <pthread.h>
#include <stdbool.h>

/* Between these, signals and cancellation wait. They nest. */
void interruptions_block(void);
void interruptions_allow(void);

/* Between them: whether the program itself blocks the signal. */
bool interruptions_were_blocked(int signal);

/*
 * Has the calling thread run a function once: before its next interruptions_block, or after it next
 * allows them again. NULL withdraws it.
 */
void interruptions_before_next_block(void (*call)(void));
void interruptions_after_next_allow(void (*call)(void));

void lock_take(pthread_mutex_t *lock);
void lock_drop(pthread_mutex_t *lock);

/* Guards the tables of events, handles and threads. These nest too. */
void library_lock(void);
void library_unlock(void);

#endif
