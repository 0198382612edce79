/* Makes kernels of regions, with the times of the plain run and the counts of the second. */
#ifndef CLI_ROOFLINE_REGION_KERNELS_H
#define CLI_ROOFLINE_REGION_KERNELS_H

#include "cli/commands/roofline/region_totals.h"
#include "cli/commands/roofline/results.h"

/* Whether some region has all the counts. None has if the program chooses its own events. */
bool regions_are_counted(const struct region_totals *counted, const struct counting *counting);
/* The first event of the timed regions is their CPU time. Fails only for lack of memory. */
bool region_kernels_add(struct roofline *roofline, const struct region_totals *timed,
                        const struct region_totals *counted, const struct counting *counting);

#endif
