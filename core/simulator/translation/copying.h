/* Copies an instruction that does not branch, so that it does the same at its new address. */
#ifndef SIMULATOR_TRANSLATION_COPYING_H
#define SIMULATOR_TRANSLATION_COPYING_H

#include "simulator/translation/builder.h"

void copying_emit(const struct builder *builder, const struct instruction *instruction);

/* Puts the address of the instruction's operand in the register, without the base of %fs. */
void copying_emit_address(struct code *code, int reg, const struct instruction *instruction);

#endif
