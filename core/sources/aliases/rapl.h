/* PAPI's component rapl: other names for the kernel's energy events, one for each package. */
#ifndef SOURCES_ALIASES_RAPL_H
#define SOURCES_ALIASES_RAPL_H

#include "sources/source.h"

extern const struct source rapl_source;

#endif
