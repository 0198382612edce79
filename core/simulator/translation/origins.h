/* For a profile, which file each piece of code comes from. The code cache's lock guards it. */
#ifndef SIMULATOR_TRANSLATION_ORIGINS_H
#define SIMULATOR_TRANSLATION_ORIGINS_H

#include "simulator/support/ranges.h"

struct origin {
    uint32_t number; /* as in a trace's entry */
    uint64_t offset;
};

/* The origin is that of the range's first byte. Memory that was never assigned one is generated. */
void origins_assign(struct range range, struct origin origin);
void origins_forget(struct range range);
/* Lowers the end to where the origin changes. */
struct origin origins_find(uint64_t address, uint64_t *end);

#endif
