/* Events that the kernel opens on AMD's CPUs, although they would not count rightly. */
#ifndef SOURCES_PERF_AMD_CHECKS_H
#define SOURCES_PERF_AMD_CHECKS_H

#include "sources/perf/spec.h"

/* For an event that has opened. Under the pool's lock. */
int amd_check(const struct spec *spec, const char *label);

#endif
