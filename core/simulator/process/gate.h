/* The ways into and out of the engine, which gate.S implements. */
#ifndef SIMULATOR_PROCESS_GATE_H
#define SIMULATOR_PROCESS_GATE_H

#include "simulator/support/context.h"

/* The parts of the vector state that the engine's own code may change; 0 without xsave. */
extern uint32_t gate_saved_state;

/* Translated code jumps here. It saves the registers, calls dispatch, and restores them. */
void gate_enter(void);
/* Goes straight to dispatch, with the registers that the context has. */
_Noreturn void gate_start(void);

/*
 * From its last look for a signal to its jump into translated code, the gate can begin again. With
 * a signal, it jumps to a breakpoint instead, at which the kernel sees all the program's state.
 */
extern const char gate_leaving[], gate_left[], gate_after_breakpoint[];

/*
 * Makes a call that may block or depends on the signal mask. If a signal comes before the call, or
 * the kernel would restart it, its handler diverts the thread, and the result is RESTART_CALL.
 */
int64_t gate_system_call(uint64_t number, const uint64_t arguments[6]);
extern const char gate_calling[], gate_called[], gate_call_diverted[];

/* Makes a call to clone or clone3. The child calls thread_begin, and then starts. */
int64_t gate_clone(uint64_t number, const uint64_t arguments[6], struct context *child);
/* Sets the flag once the thread no longer needs its stack, and ends the thread. */
_Noreturn void gate_exit(uint64_t status, _Atomic bool *is_done);
/* Has the kernel load the state in a ucontext_t, as at the end of a handler. */
_Noreturn void gate_load(const void *state);
/* The handler that the kernel calls, which leads to catch_signal, and what that returns to. */
void gate_handler(void);
void gate_return_from_handler(void);

/* Code for the program, in place of the three calls that the kernel offers at fixed addresses. */
enum { VSYSCALLS = 3, VSYSCALL_BYTES = 8 };
extern const char gate_vsyscalls[VSYSCALLS][VSYSCALL_BYTES];

#endif
