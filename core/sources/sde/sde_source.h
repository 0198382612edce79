/* The component sde: the events that the process's libraries define through libsde. */
#ifndef SOURCES_SDE_SDE_SOURCE_H
#define SOURCES_SDE_SDE_SOURCE_H

#include "sources/source.h"

extern const struct source sde_source;

#endif
