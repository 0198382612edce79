/* Makes the program's system calls. Most go to the kernel as they are. */
#ifndef SIMULATOR_PROCESS_SYSTEM_CALLS_H
#define SIMULATOR_PROCESS_SYSTEM_CALLS_H

#include "simulator/process/thread.h"

/* The context's pc is at the instruction, and stays there if the call is to be restarted. */
void run_system_call(struct thread *thread, unsigned length, uint32_t site);

#endif
