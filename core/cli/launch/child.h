/* The command's process, which starts with the signals and descriptors that papi itself got. */
#ifndef CLI_LAUNCH_CHILD_H
#define CLI_LAUNCH_CHILD_H

#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

struct child {
    pid_t pid;
    int channel;
};

/* From now on, signals that would end this process wait for child_wait, which passes them on. */
void child_hold_signals(void);
/* The latest of them that asked for the end, or 0. */
int child_interruption(void);

/* Forks a child that waits to be released. After a failure, error_sentence has the cause. */
bool child_create(struct child *child, char **command);
/* Lets it execute the command. Returns 0, or the errno of that. */
int child_release(struct child *child);
/*
 * Waits until it is a zombie, whose totals can still be read. If it was never released, it ends
 * without running. Returns false if the seconds passed first, unless they are 0.
 */
bool child_wait(struct child *child, int seconds);
/*
 * For a caller that waits for other things too. The first opens a descriptor that is readable when
 * the second is due, or gives -1 with errno. The second is child_wait without any waiting.
 */
int child_open_watch(void);
bool child_poll(struct child *child);
/* After child_wait. Returns its status, as from waitpid. */
int child_reap(const struct child *child, struct rusage *usage);

/* The status as a shell gives it. */
int child_exit_code(int status);
/* A shell ends a loop on Ctrl-C only if its command died of it, whatever the status. */
void die_of_signal(int number);

#endif
