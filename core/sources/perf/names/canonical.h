/* One name for all spellings of an event, which is itself a spelling of it. */
#ifndef SOURCES_PERF_NAMES_CANONICAL_H
#define SOURCES_PERF_NAMES_CANONICAL_H

#include "sources/perf/names/parser.h"

/*
 * Returns a name from malloc, or NULL. Modifiers that change nothing by default are left out. The
 * spec is that of the event's first part.
 */
char *canonical_name(const struct parsed_event *event, const struct spec *first);

#endif
