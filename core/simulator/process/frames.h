/* The frames in which the program's handlers find its state, and the stack that it names for them.
 */
#ifndef SIMULATOR_PROCESS_FRAMES_H
#define SIMULATOR_PROCESS_FRAMES_H

#include "simulator/process/thread.h"

/*
 * Copies the state that the kernel gave the engine's handler to the program's stack, as the frame
 * of the held signal. Then it changes that state, and the context's pc, to those of the action.
 */
void frame_push(struct thread *thread, ucontext_t *state, struct action action);
/* As rt_sigreturn. All signals are blocked. */
_Noreturn void frame_pop(struct thread *thread);

/* As sigaltstack. */
int64_t signal_stack_change(struct thread *thread, uint64_t wanted, uint64_t before);

#endif
