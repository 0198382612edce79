/* The one set per thread that the counter lists and the rates share. */
#ifndef API_HIDDEN_SET_H
#define API_HIDDEN_SET_H

#include "sets/threads.h"

/* Initialises the library if need be, and gives the calling thread's state. */
int hidden_set_enter(struct thread **thread);

/* Makes and starts the set. On failure the thread stays idle and holds nothing. */
int hidden_set_start(struct thread *thread, enum hidden_use use, const int *codes, int count);

/* Records that the thread is doing something else than the caller needs. */
int hidden_set_refuse_busy(const struct thread *thread);

#endif
