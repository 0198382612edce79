/*
 * How an event's reading becomes parts, on which sets and regions do integer arithmetic, and how
 * those become its value again.
 */
#ifndef SOURCES_SDE_PARTS_H
#define SOURCES_SDE_PARTS_H

#include "sde/contract.h"
#include "sources/source.h"

enum shape {
    SHAPE_WHOLE_TOTAL,
    SHAPE_LEVEL,
    SHAPE_REAL_TOTAL, /* the limbs of a fixed-point number */
    SHAPE_ANY         /* such limbs or a whole total, then a level, then the traits */
};

enum { LIMBS = 4, PART_LEVEL = LIMBS, PART_TRAITS, MOST_PARTS };

/* The same for each of an event's parts. */
struct sde_encoding {
    const char *name; /* "LIBRARY::NAME", in the event's canonical name */
    enum shape shape;
    uint32_t kind; /* its traits of SDE_KIND, or 0 if it was not registered yet */
};

static inline uint32_t parts_of_shape(enum shape shape)
{
    return shape == SHAPE_ANY ? MOST_PARTS : shape == SHAPE_REAL_TOTAL ? LIMBS : 1;
}

static inline bool part_is_level(enum shape shape, uint32_t part)
{
    return shape == SHAPE_LEVEL || part >= PART_LEVEL;
}

/* Chooses the shape for an event with these traits, and fills in what follows from it. */
struct sde_encoding parts_choose(uint32_t traits, struct source_event *event);

/* Gives false if a real total is beyond the limbs. Safe in a signal handler. */
bool parts_fill(enum shape shape, const struct sde_reading *reading, uint64_t *parts);
/* Whether an event with these traits could be read if it had that value. */
bool parts_can_hold(uint32_t traits, int64_t value);

#endif
