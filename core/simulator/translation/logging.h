/* Describes a trace in the profile's log, which gives it its cells. */
#ifndef SIMULATOR_TRANSLATION_LOGGING_H
#define SIMULATOR_TRANSLATION_LOGGING_H

#include "simulator/translation/plan.h"

/* An ordinal is the place of a step in that description, which has an unrolled loop only once. */
enum { MAX_ORDINALS = MAX_INSTRUCTIONS + 1 + MAX_BLOCKS };
_Static_assert(MAX_ORDINALS <= UINT8_MAX, "a step holds its ordinal in a byte");

/* Returns the offset of its entry. */
uint32_t logging_describe(const struct plan *plan);
/* Gives the site of each ordinal. */
void logging_find_sites(uint32_t entry, uint32_t sites[MAX_ORDINALS]);

#endif
