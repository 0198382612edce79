/*
 * AMD's flop event can gain more in a cycle than one counter takes, so it needs a pair of them.
 * Before Linux 5.6 it opens on one, and counts too little. Distributions have backported the
 * pairing, so the kernel is tried and its version is not read.
 */
#ifndef SOURCES_PERF_PAIRING_H
#define SOURCES_PERF_PAIRING_H

#include "sources/perf/spec.h"

/* Refuses that event if the kernel does not pair. Under the pool's lock. */
int pairing_require(const struct spec *spec, const char *label);

#endif
