/*
 * The registers that translated code has to itself between blocks. Programs seldom use them, and a
 * block that changes one stores it in the context, so they can be taken without being saved first.
 * Saving a register where it was just reloaded would make each branch wait for the one before.
 */
#ifndef SIMULATOR_TRANSLATION_SPARES_H
#define SIMULATOR_TRANSLATION_SPARES_H

#include "simulator/translation/emit.h"

enum {
    SPARE_SCRATCH = R10,
    /* The target of an indirect branch; and between traces that write records, their offset. */
    SPARE_CARRIER = R11,
    SPARES = 1 << SPARE_SCRATCH | 1 << SPARE_CARRIER
};

static inline void restore_spares(struct code *code)
{
    emit_restore(code, SPARE_CARRIER);
    emit_restore(code, SPARE_SCRATCH);
}

#endif
