/* An exec starts a new engine, which loads the program. */
#ifndef SIMULATOR_PROCESS_EXEC_H
#define SIMULATOR_PROCESS_EXEC_H

#include "simulator/process/thread.h"

/* Takes the arguments of execveat, and returns only its error. */
int64_t exec_program(struct thread *thread, const uint64_t arguments[6]);

#endif
