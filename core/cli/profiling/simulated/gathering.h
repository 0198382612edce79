/* Adds what the simulator has counted to a run's counts by address. */
#ifndef CLI_PROFILING_SIMULATED_GATHERING_H
#define CLI_PROFILING_SIMULATED_GATHERING_H

#include "cli/profiling/address_counts.h"
#include "sources/simulation.h"

/* It begins zeroed but for the counts. */
struct gathering {
    struct address_counts *counts;
    uint32_t process, object; /* the latest */
    struct {
        size_t count;
        uint32_t first; /* of those processes */
    } of_ending[SIMULATED_TOO_LARGE + 1];
};

/* As simulation_collect. The last call warns of what the counts lack. */
bool gathering_collect(struct gathering *gathering, struct simulated_profile *profile,
                       bool is_last);

#endif
