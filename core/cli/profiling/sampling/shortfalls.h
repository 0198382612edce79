/* Tells what the samples of a run have missed. */
#ifndef CLI_PROFILING_SAMPLING_SHORTFALLS_H
#define CLI_PROFILING_SAMPLING_SHORTFALLS_H

#include "cli/profiling/sampling/recording.h"

/* Comes before the tally is published. It finds each part's losses, and whether it was late. */
void shortfalls_assess(struct recording *recording);
/* Comes last, and adds the warnings. After a failure, error_sentence has the cause. */
bool shortfalls_warn(const struct recording *recording);

#endif
