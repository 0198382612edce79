/* Writes a profile in the format that the options ask for. */
#ifndef CLI_PROFILE_OUTPUT_H
#define CLI_PROFILE_OUTPUT_H

#include "cli/commands/profile/options.h"
#include "cli/launch/region_files.h"
#include "cli/profiling/views/profile_report.h"

/* After a failure, error_sentence has the cause. Write errors stay in the stream. */
bool profile_write(FILE *stream, const struct profile_options *options,
                   const struct profile_report *report, const struct region_files *regions);

#endif
