/*
 * The code that counts. A block adds its whole cost to the thread's totals at one point, so that a
 * read has nothing to sum up. For a profile, it counts its runs there.
 */
#ifndef SIMULATOR_TRANSLATION_COUNTING_H
#define SIMULATOR_TRANSLATION_COUNTING_H

#include "simulator/translation/builder.h"

struct cost cost_of(const struct plan *plan, const struct instruction *instruction);
/* Adds the cost to the counters if the sign is 1, and takes it off if that is -1. */
void cost_apply(struct cost cost, int sign, uint64_t counters[COUNTERS]);

/* Sums up the block, and returns the instruction before which counting costs least, or NULL. */
const struct instruction *
counting_begin_block(struct builder *builder, const struct instruction *first, struct cost carried);
/* Counts the block in place of the flags or the register that this instruction overwrites. */
void counting_emit_before(struct builder *builder, const struct instruction *instruction);
/* Counts the block unless that is done, with a free register or with NO_REGISTER. */
void counting_emit(struct builder *builder, int unused);

/* Comes after an arithmetic instruction, whose mask may leave out lanes. */
void counting_emit_lanes(struct builder *builder, const struct arithmetic *arithmetic);

#endif
