/* Room for work that a thread's stack may be too small for. One frame of libpfm4 takes 8 KiB. */
#ifndef SYSTEM_STACK_H
#define SYSTEM_STACK_H

/*
 * Runs the work under the library's lock and returns its result. Unless the thread's own stack is
 * known to have room, the work runs on a spare one. Calls nest.
 */
int stack_run_with_room(int (*work)(void *context), void *context);
/* With a MiB of room, for a driver's library. The callers share a lock of their own. */
int stack_run_deep(int (*work)(void *context), void *context);
/* For a signal handler that blocks signals. It leaves an alternate stack, which may have 8 KiB. */
int stack_run_in_handler(int (*work)(void *context), void *context);

#endif
