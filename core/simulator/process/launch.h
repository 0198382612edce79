/* The engine as `papi sim` starts it. It finds the program as a shell would, and executes it. */
#ifndef SIMULATOR_PROCESS_LAUNCH_H
#define SIMULATOR_PROCESS_LAUNCH_H

#include "simulator/process/thread.h"

/* Takes the arguments that protocol.h describes. Returns an exit status, if at all. */
int launch(struct thread *thread, int count, char **arguments, char **environment);

#endif
