#include "system/fork_barrier.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

/* A debugger may hold the child. */
enum { PATIENCE_MILLISECONDS = 1000 };

/* The pipe hangs up when the child has closed its end, or if there is no child. */
static int ends[2];
static bool is_raised;

void fork_barrier_raise(void)
{
    is_raised = pipe2(ends, O_CLOEXEC) == 0;
}

void fork_barrier_pass(bool in_child)
{
    if (!is_raised)
        return;
    is_raised = false;
    const int fork_error = errno;
    close(ends[1]);
    if (!in_child)
        poll(&(struct pollfd){.fd = ends[0]}, 1, PATIENCE_MILLISECONDS);
    close(ends[0]);
    errno = fork_error;
}
