/*
 * A signal can come at any instruction, of the engine or of translated code. It is held, with
 * others blocked, until the program's state is known. Translated code is single-stepped to the next
 * such point, and the engine ends in a breakpoint.
 */
#ifndef SIMULATOR_PROCESS_CATCHING_H
#define SIMULATOR_PROCESS_CATCHING_H

#include <signal.h>

#include "simulator/process/thread.h"

/* The engine's one handler. */
void catch_signal(int signal, siginfo_t *info, void *state);

static inline bool is_canonical(uint64_t address)
{
    enum { UNUSED_BITS = 16 };
    return (int64_t)(address << UNUSED_BITS) >> UNUSED_BITS == (int64_t)address;
}

/* Holds the signal that the CPU gives for fetching from this address, unless one is held already.
 */
void catch_fetch_fault(struct thread *thread, uint64_t address);

/*
 * Blocks all signals and gives the program's mask. Returns false, with nothing changed, if one is
 * held: the system call in hand must then be restarted.
 */
bool shut_out_signals(const struct thread *thread, uint64_t *mask);

#endif
