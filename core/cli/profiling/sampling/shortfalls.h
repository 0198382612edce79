/* Tells what the samples of a run have missed. */
#ifndef CLI_PROFILING_SAMPLING_SHORTFALLS_H
#define CLI_PROFILING_SAMPLING_SHORTFALLS_H

#include "cli/profiling/sampling/recording.h"

/* Where the kernel has not said whose records it lost, this shares them out among the parts. */
void shortfalls_share_losses(struct recording *recording);
/* Comes last, and adds the warnings. After a failure, error_sentence has the cause. */
bool shortfalls_warn(const struct recording *recording);

#endif
