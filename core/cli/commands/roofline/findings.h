/* Turns the two runs into kernels, labels and warnings. */
#ifndef CLI_ROOFLINE_FINDINGS_H
#define CLI_ROOFLINE_FINDINGS_H

#include "cli/commands/roofline/results.h"
#include "cli/commands/roofline/runs.h"

/* After a failure, error_sentence has the cause. */
bool find_kernels(struct roofline *roofline, const struct run *plain,
                  const struct timeline *timeline, const struct run *second,
                  const struct counting *counting);

#endif
