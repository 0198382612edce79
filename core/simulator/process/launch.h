/* The engine as `papi sim` starts it. It finds the program as a shell would, and executes it. */
#ifndef SIMULATOR_PROCESS_LAUNCH_H
#define SIMULATOR_PROCESS_LAUNCH_H

#include "simulator/process/thread.h"

/* Returns an exit status, if at all. The error goes to the channel, or with -1 to stderr. */
int launch(struct thread *thread, char **command, char **environment, int error_channel);

#endif
