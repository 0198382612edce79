/* The command line of papi profile. */
#ifndef CLI_PROFILE_OPTIONS_H
#define CLI_PROFILE_OPTIONS_H

#include "cli/launch/results_output.h"
#include "cli/profiling/sampling/sampling.h"
#include "cli/ui/typed_events.h"

struct profile_options {
    struct typed_events events;
    struct sampling_options sampling;
    bool simulates; /* by --sim, or because papi itself is being simulated */
    enum results_format format;
    size_t top;         /* how many functions the text shows, or 0 to leave that to it */
    const char *output; /* or NULL */
    char **command;
};

/*
 * The options point into the arguments. After a failure, error_sentence has the cause. The events
 * must be freed even then.
 */
bool profile_options_read(struct profile_options *options, int argc, char **argv);

#endif
