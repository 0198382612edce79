/*
 * How returns and other indirect branches find their target's trace without leaving translated
 * code. The low 16 bits of the target choose a slot, which leads to a chain of traces. Each checks
 * the target against its own address, and passes on what is not its own.
 */
#ifndef SIMULATOR_TRANSLATION_LOOKUP_H
#define SIMULATOR_TRANSLATION_LOOKUP_H

#include "simulator/translation/emit.h"
#include "simulator/translation/trace.h"

/* Comes after the program is loaded, since it takes addresses below 2 GiB. */
void lookup_create(void);

/* Goes to the target in SPARE_CARRIER. The program's %rcx is in SPARE_SCRATCH. */
void lookup_emit_branch(struct code *code, enum mode mode);
/* Writes the trace's landing, which runs on with the spares still to be restored. */
void lookup_emit_landing(struct code *code, struct trace *trace);

void lookup_add(struct trace *trace);
void lookup_remove(const struct trace *trace);

#endif
