/* The events that libpfm4 encodes otherwise than Intel lists them. */
#ifndef SOURCES_PERF_NAMES_CORRECTIONS_H
#define SOURCES_PERF_NAMES_CORRECTIONS_H

#include "sources/perf/names/parser.h"

/*
 * Puts the right code in the place of libpfm4's, or refuses the event. The full name is libpfm4's
 * own, as in "spr::TOPDOWN:BAD_SPEC_SLOTS:c=1". A libpfm4 that has been mended is left alone.
 */
int corrections_apply(const char *name, const char *full_name, struct spec *spec);

#endif
