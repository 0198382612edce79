/* The signal by which a counter, the simulator or a timer asks a thread to look at its counts. */
#ifndef SYSTEM_WAKEUP_H
#define SYSTEM_WAKEUP_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/*
 * Not a real-time signal: those queue up while blocked until the kernel sends a fatal SIGIO, and
 * one left pending across exec kills the next program. This one is ignored by default, and
 * debuggers pass it on unasked. It says only "look", so it does not matter that two can merge.
 */
#define WAKEUP_SIGNAL SIGURG

/*
 * PAPI's signal, which profilers block to keep handlers out of their critical sections. No counter
 * or timer sends it. It is queued only as a reminder, so that its unblocking wakes the thread.
 */
#define GUARD_SIGNAL (SIGRTMIN + 2)

/* Gets the interrupted instruction's address, the ucontext_t, and whether the guard is blocked. */
typedef void wakeup_handler(void *address, void *context, bool is_guarded);

/* Installs the handler, under the library's lock. Other senders' signals go to the earlier one. */
void wakeup_install(wakeup_handler *handler);

bool wakeup_is_installed(void);
bool wakeup_is_pending(void);

/* For a descriptor that is to send the signal, and for any that is about to be closed. */
void wakeup_note_sender(int fd);
void wakeup_forget_sender(int fd);

/* Wakes the calling thread once. */
void wakeup_raise(void);
/* Wakes it when it unblocks GUARD_SIGNAL, unless the program handles, ignores or drains that. */
void wakeup_remind(void);

/* Wakes the calling thread at intervals of its CPU time, or of real time. */
int wakeup_start_timer(int64_t nanoseconds, bool real_time, int *timer);
void wakeup_stop_timer(int timer);

#endif
