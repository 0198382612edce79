/* The system calls that begin and end threads and processes. */
#ifndef SIMULATOR_PROCESS_CLONE_H
#define SIMULATOR_PROCESS_CLONE_H

#include "simulator/process/thread.h"

/* Takes fork, vfork, clone and clone3. The context is as it will be afterwards, but for %rax. */
int64_t clone_thread(struct thread *thread, int64_t number, const uint64_t arguments[6]);
/* Takes exit and exit_group, and returns only if the call is to be restarted. */
int64_t exit_thread(struct thread *thread, int64_t number, uint64_t status);

#endif
