/* Counts a command by address through the kernel's samples. The library must be initialised. */
#ifndef CLI_PROFILING_SAMPLING_SAMPLING_H
#define CLI_PROFILING_SAMPLING_SAMPLING_H

#include "cli/profiling/address_counts.h"
#include "cli/profiling/sampling/options.h"

/* Sets the label of each event that can be sampled, and the cause of each that cannot. */
bool sampling_check_events(struct address_counts *counts, const struct sampling_options *options);
/*
 * Comes after that, and after child_hold_signals. It runs the command, and fills in the rest of the
 * counts. An event may get its cause only now. After a failure, error_sentence has the cause.
 */
bool sampling_run(struct address_counts *counts, const struct sampling_options *options,
                  char **command);

#endif
