/* One run of a command under the samplers, and what the kernel's records make of it. */
#ifndef CLI_PROFILING_SAMPLING_RECORDING_H
#define CLI_PROFILING_SAMPLING_RECORDING_H

#include <sys/resource.h>

#include "cli/profiling/sampling/catalogue.h"
#include "cli/profiling/sampling/processes.h"
#include "cli/profiling/sampling/samplers.h"
#include "cli/profiling/sampling/tally.h"

struct recording {
    struct address_counts *counts;
    const struct sampling_options *options;
    struct parts parts;
    struct samplers samplers;
    struct processes processes;
    struct catalogue catalogue;
    struct tally tally;
    uint64_t latest_time;
    uint64_t lost_records; /* of any kind, as far as later records have told of them */
    bool has_untold_losses;
    size_t survivors; /* processes that outlive the command */
    struct rusage usage;
};

/* Takes in what the buffers hold. After a failure, error_sentence has the cause. */
bool recording_catch_up(struct recording *recording);

#endif
