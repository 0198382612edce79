/* Makes kernels of the costly functions. */
#ifndef CLI_ROOFLINE_FUNCTION_KERNELS_H
#define CLI_ROOFLINE_FUNCTION_KERNELS_H

#include "cli/commands/roofline/results.h"
#include "cli/commands/roofline/timeline.h"

/* The plain run's one event is its CPU time. Fails only for lack of memory. */
bool function_kernels_add(struct roofline *roofline, const struct address_counts *timed,
                          const struct timeline *timeline, const struct address_counts *counted,
                          const struct counting *counting);

#endif
