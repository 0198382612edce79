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

/* Programs seldom keep a value in this across a call or a return, so nothing waits for its reload.
 */
enum { LOOKUP_TARGET = R11 };

/* Goes to the target in that register. It and %rcx have been spilled. */
void lookup_emit_branch(struct code *code, enum mode mode);
/* Writes the trace's landing, which runs on into the code that follows. */
void lookup_emit_landing(struct code *code, struct trace *trace);

void lookup_add(struct trace *trace);
void lookup_remove(const struct trace *trace);

#endif
