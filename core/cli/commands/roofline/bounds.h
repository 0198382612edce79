/* The roofline's arithmetic: the time that a kernel needs of each resource at its ceiling. */
#ifndef CLI_ROOFLINE_BOUNDS_H
#define CLI_ROOFLINE_BOUNDS_H

#include "cli/ceilings/ceilings.h"
#include "cli/commands/roofline/work.h"

struct traffic {
    double bytes, seconds; /* NAN if the bytes are not counted */
};

struct bounds {
    double flops;
    bool is_single;        /* most of the flops are in single or half precision */
    enum flop_width width; /* that in which the flops need the most time */
    /* For the flops at the widths that they have, and at the best width. */
    double compute_seconds, vectorised_seconds;
    /* For the loads and stores in L1, if each takes as long as one of the widest. Or NAN. */
    double access_seconds;
    struct traffic traffic[MAX_CEILING_LEVELS]; /* parallel to the levels of the ceilings */
    size_t level;                               /* that needs the most time */
    bool is_compute;
    double seconds; /* that the bound needs */
};

struct bounds bounds_of(const struct work *work, const struct ceilings *ceilings);
/* "compute", or the name of a level. */
const char *bounds_name(const struct bounds *bounds, const struct ceilings *ceilings);
/* Flops for each byte of a level. It is 0 without flops, and else not finite without bytes. */
double bounds_intensity(const struct bounds *bounds, size_t level);

/* 0 for scalar instructions. */
uint32_t bits_of_width(enum flop_width width);
const struct flop_ceiling *flop_ceiling_at(const struct ceilings *ceilings, enum flop_width width);
/* The ceiling of the narrowest vectors that come close to the highest one. */
const struct flop_ceiling *best_flop_ceiling(const struct ceilings *ceilings);

#endif
