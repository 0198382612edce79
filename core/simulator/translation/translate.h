/* Makes a trace. The caller holds the code cache's lock, and has made sure of room in the store. */
#ifndef SIMULATOR_TRANSLATION_TRANSLATE_H
#define SIMULATOR_TRANSLATION_TRANSLATE_H

#include "simulator/translation/trace.h"

/* Returns NULL if the code is not executable, and then gives the address that is not. */
struct trace *translate(uint64_t pc, enum mode mode, bool has_landing, uint64_t *fault);

#endif
