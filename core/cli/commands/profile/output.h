/* Writes a profile in the format, and to the place, that the options ask for. */
#ifndef CLI_PROFILE_OUTPUT_H
#define CLI_PROFILE_OUTPUT_H

#include "cli/commands/profile/options.h"
#include "cli/launch/region_files.h"
#include "cli/profiling/views/profile_report.h"

enum { OWN_NAME_SIZE = 48 };

struct profile_output {
    FILE *stream;
    char own_name[OWN_NAME_SIZE]; /* of a file that the user did not name, or "" */
};

/* After a failure of these, error_sentence has the cause. The first comes before the run. */
bool profile_output_open(struct profile_output *output, const struct profile_options *options,
                         const struct launch *launch);
bool profile_output_write(struct profile_output *output, const struct profile_options *options,
                          const struct profile_report *report, const struct region_files *regions);
/* For an output that may not have been opened, or not been written. */
void profile_output_abandon(struct profile_output *output);

#endif
