/*
 * The program's handlers of signals. The kernel has the engine's in their place, and always for
 * SIGTRAP. It sees to the signals that are ignored or have their default action.
 */
#ifndef SIMULATOR_PROCESS_ACTIONS_H
#define SIMULATOR_PROCESS_ACTIONS_H

#include "simulator/support/kernel.h"

enum { LAST_SIGNAL = 64, ACTION_DEFAULT = 0, ACTION_IGNORE = 1 };

/* As the kernel has it. */
struct action {
    uint64_t handler;
    uint64_t flags;
    uint64_t restorer;
    uint64_t mask;
};

struct actions {
    struct action of[LAST_SIGNAL + 1];
};

extern struct lock actions_lock;

static inline uint64_t signal_bit(int signal)
{
    return UINT64_C(1) << (signal - 1);
}

/* Returns the mask that the thread had. */
uint64_t block_all_signals(void);
void set_signal_mask(uint64_t mask);

/* Installs the engine's handler for SIGTRAP, in a new process. */
void actions_keep_trap(void);
/* As rt_sigaction. */
int64_t actions_change(struct actions *actions, const uint64_t arguments[6]);
/* The action for a signal that is about to be delivered. It may then be reset. */
struct action actions_take(struct actions *actions, int signal);
/* Ends the process by the signal's default action. */
_Noreturn void die_of(int signal);

#endif
