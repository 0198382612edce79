/* The CPU time of the plain run and the counts of the second, at the same addresses. */
#ifndef CLI_ROOFLINE_JOINED_RUNS_H
#define CLI_ROOFLINE_JOINED_RUNS_H

#include "cli/profiling/code_profile.h"

enum { JOINED_TIME, FIRST_JOINED_COUNT };

/* It begins zeroed, and must stay in its place. */
struct joined_runs {
    struct address_counts counts;
    struct code_profile profile;
    uint32_t *site_of_timed; /* for each site of the plain run */
};

/* It leaves out the objects that took no time. Fails only for lack of memory. */
bool joined_runs_build(struct joined_runs *joined, const struct address_counts *timed,
                       const struct address_counts *counted);
void joined_runs_free(struct joined_runs *joined);

#endif
