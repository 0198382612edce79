/* PAPI's component sysdetect. It has no events; tools look for it before they ask for devices. */
#ifndef SOURCES_SYSDETECT_H
#define SOURCES_SYSDETECT_H

#include "sources/source.h"

extern const struct source sysdetect_source;

#endif
