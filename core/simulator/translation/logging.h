/* Describes a trace in the profile's log, which gives it its cells. */
#ifndef SIMULATOR_TRANSLATION_LOGGING_H
#define SIMULATOR_TRANSLATION_LOGGING_H

#include "simulator/translation/plan.h"

/* Returns the offset of its entry. */
uint32_t logging_describe(const struct plan *plan);
/* Gives the site of each ordinal. */
void logging_find_sites(uint32_t entry, uint32_t sites[MAX_ORDINALS]);

#endif
