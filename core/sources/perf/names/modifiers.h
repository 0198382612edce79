/* The modifiers that may follow an event's name, in any of its spellings. */
#ifndef SOURCES_PERF_NAMES_MODIFIERS_H
#define SOURCES_PERF_NAMES_MODIFIERS_H

#include "sources/perf/names/parser.h"

/* Applies a list such as "u", "uk" or "u=1:k=0:cpu=3". */
int modifiers_apply(const char *name, struct span modifiers, struct spec *spec);

/* Whether each item of the list names a modifier, whatever its value. */
bool modifiers_are_known(struct span modifiers);
/* Whether the item is a modifier that leaves the event's code alone, as "u" does and "c=1" not. */
bool modifier_is_for_kernel(struct span item);

/* Refuses mg or mh where the counter would ignore them, and drops them where they are idle. */
int modifiers_settle_sides(const char *name, struct spec *spec);

int modifiers_refuse_load_latency(const char *name);

#endif
