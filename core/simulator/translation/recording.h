/* The code that writes down each fetch, access and branch for the models. */
#ifndef SIMULATOR_TRANSLATION_RECORDING_H
#define SIMULATOR_TRANSLATION_RECORDING_H

#include "simulator/translation/builder.h"

/* Comes before each instruction, and leaves it the registers that it needs. */
void recording_emit(struct builder *builder, const struct instruction *instruction);
/* The detail of the access's records. */
uint8_t recording_detail(const struct access *access);
/* Moves the cursor on, and back into its spare, as each block must before its last instruction. */
void recording_end(struct builder *builder);
/* Corrects the record of a loop or jrcxz, which says that it was taken. */
void recording_emit_fell_through(const struct builder *builder);

#endif
