/* Copies an instruction that does not branch, so that it does the same at its new address. */
#ifndef SIMULATOR_TRANSLATION_COPYING_H
#define SIMULATOR_TRANSLATION_COPYING_H

#include "simulator/translation/builder.h"

void copying_emit(const struct builder *builder, const struct instruction *instruction);

#endif
