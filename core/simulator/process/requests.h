/* Serves the library's requests. */
#ifndef SIMULATOR_PROCESS_REQUESTS_H
#define SIMULATOR_PROCESS_REQUESTS_H

#include "simulator/process/thread.h"

/* Leaves %rdx as it is for a request that is meant for another tool. */
void serve_request(struct thread *thread);

#endif
