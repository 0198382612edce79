/* Finds the program's state from that of translated code which a signal has interrupted. */
#ifndef SIMULATOR_TRANSLATION_RECOVERY_H
#define SIMULATOR_TRANSLATION_RECOVERY_H

#include "simulator/models/machine.h"
#include "simulator/translation/trace.h"

/*
 * Returns false between instructions of the program, or within one that has not faulted. Otherwise
 * it corrects the registers, counters and records to what they were before that instruction, and
 * sets the context's pc and mode.
 */
bool recover(struct context *context, struct core **core, uint64_t address, bool is_fault,
             uint64_t registers[REGISTERS], uint64_t flags);

/* Takes the context back from the target of an indirect branch to the branch. */
void recover_before_branch(struct context *context, struct branch branch);

#endif
