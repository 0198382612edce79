/* What a trace does before its first instruction. */
#ifndef SIMULATOR_TRANSLATION_ENTRY_H
#define SIMULATOR_TRANSLATION_ENTRY_H

#include "simulator/translation/builder.h"

/* Sets the trace's start, and its landing if it is to have one. */
void entry_emit(const struct builder *builder, bool has_landing);

#endif
