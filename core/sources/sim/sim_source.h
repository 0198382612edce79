/* Counts from the simulator of `papi sim`. Events that are not the CPU's still go to the kernel. */
#ifndef SOURCES_SIM_SIM_SOURCE_H
#define SOURCES_SIM_SIM_SOURCE_H

#include "sources/source.h"

extern const struct source sim_source;

#endif
