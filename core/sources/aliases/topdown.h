/* PAPI's component topdown: Intel's top-down events as percentages of the issue slots. */
#ifndef SOURCES_ALIASES_TOPDOWN_H
#define SOURCES_ALIASES_TOPDOWN_H

#include "sources/source.h"

extern const struct source topdown_source;

#endif
