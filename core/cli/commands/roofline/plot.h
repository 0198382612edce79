/* The roofline in characters. */
#ifndef CLI_ROOFLINE_PLOT_H
#define CLI_ROOFLINE_PLOT_H

#include <stdio.h>

#include "cli/commands/roofline/results.h"

/*
 * Plots those of up to 9 kernels that have these ceilings and some flops, each as its position
 * counted from 1. Without any, it prints nothing.
 */
void plot_roofline(FILE *stream, const struct ceilings *ceilings,
                   const struct kernel *const *kernels, size_t count);

#endif
