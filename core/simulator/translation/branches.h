/* The last instruction of a block. A call pushes the program's own return address. */
#ifndef SIMULATOR_TRANSLATION_BRANCHES_H
#define SIMULATOR_TRANSLATION_BRANCHES_H

#include "simulator/translation/builder.h"

/* Such a branch takes the spares, and counts the block with them if need be. */
bool branch_is_indirect(const struct instruction *instruction);
void branch_emit(struct builder *builder, const struct instruction *instruction);

#endif
