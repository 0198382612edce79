/* The last instruction of a block. A call pushes the program's own return address. */
#ifndef SIMULATOR_TRANSLATION_BRANCHES_H
#define SIMULATOR_TRANSLATION_BRANCHES_H

#include "simulator/translation/builder.h"

/* Whether the branch's code has a free register, and counts the block with it if need be. */
bool branch_can_count(const struct instruction *instruction);
void branch_emit(struct builder *builder, const struct instruction *instruction);

#endif
