/*
 * The one owner of the moments that concern the whole library: fork, the end of a thread, shutdown
 * and the end of the process. Each part of the library says what it does at each of them.
 */
#ifndef SYSTEM_LIFE_CYCLE_H
#define SYSTEM_LIFE_CYCLE_H

#include <stdbool.h>
#include <stddef.h>

/* In a namespace of dlmopen, the exit status cannot be seen. */
enum { UNKNOWN_STATUS = -1 };

/* Any member may be NULL. */
struct life_part {
    /* Takes the part's locks, which after_fork drops in both processes. */
    void (*before_fork)(void);
    void (*after_fork)(bool in_child);
    /*
     * In a thread that called life_watch_thread: at the first sign of its exit, and after the
     * program's destructors. The second runs again if the thread makes more calls, and may never
     * run if its first call came from a destructor.
     */
    void (*begin_thread_exit)(void);
    void (*end_thread)(void);
    /* Under the library's lock. */
    void (*shut_down)(void);
    /* After the program's exit handlers, and the destructors of all its libraries. */
    void (*end_process)(int exit_status);
};

/* The parts are called in this order, and after a fork in the reverse. Call it once. */
int life_begin(const struct life_part *const *parts, size_t count);

void life_shut_down(void);

/* Has end_thread run when the calling thread exits. Its first call takes the library's lock. */
int life_watch_thread(void);

/* Whether begin_thread_exit, or end_thread, has run in this thread. */
bool life_thread_is_exiting(void);
bool life_thread_has_ended(void);

/*
 * Around a call, with locks held, of a library that may fork in order to exec. Such a fork must not
 * wait for our locks, and its child has no use for us.
 */
void life_ignore_forks(bool ignores);

/* Whether the caller is a fork handler of the program's that runs while we hold our locks. */
bool life_is_inside_fork(void);

/* The number of forks between the first process and this one. */
unsigned life_generation(void);

/* Whether a thread that stayed behind in a fork may hold the lock that dl_iterate_phdr takes. */
bool life_loader_may_be_locked(void);

#endif
