/* Makes a parent wait after fork until its child has let go of what it inherited. */
#ifndef SYSTEM_FORK_BARRIER_H
#define SYSTEM_FORK_BARRIER_H

#include <stdbool.h>

/* Before fork, under the library's lock. Without it, the barrier lets both pass at once. */
void fork_barrier_raise(void);

/* After fork, in both processes. The parent waits for a second at most. */
void fork_barrier_pass(bool in_child);

#endif
