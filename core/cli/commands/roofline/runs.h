/* The two runs of the command. After a failure, error_sentence has the cause. */
#ifndef CLI_ROOFLINE_RUNS_H
#define CLI_ROOFLINE_RUNS_H

#include "cli/commands/roofline/region_totals.h"
#include "cli/commands/roofline/streams.h"
#include "cli/commands/roofline/timeline.h"
#include "cli/model/collection.h"

/* It begins zeroed. */
struct run {
    struct address_counts counts; /* which tell how it ended even if they have no events */
    struct region_totals regions;
};

struct run_request {
    char **command;
    struct streams *streams;
    bool counts_regions;
};

/*
 * It samples the event that the counts have, unless that has a cause. The collection gets the
 * regions for a report, unless it is NULL.
 */
bool run_plainly(struct run *run, const struct run_request *request, struct timeline *timeline,
                 struct collection *collection);
/* For the simulator, the library must have been initialised after simulation_stand_in. */
bool run_counting(struct run *run, const struct run_request *request,
                  const struct counting *counting);
void run_free(struct run *run);

#endif
