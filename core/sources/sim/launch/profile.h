/* A profile, as the command that watches its programs holds it. */
#ifndef SOURCES_SIM_LAUNCH_PROFILE_H
#define SOURCES_SIM_LAUNCH_PROFILE_H

#include "simulator/common/profile_file.h"
#include "sources/simulation.h"

struct simulated_profile {
    int file;
    struct directory *directory; /* or NULL before the start */
    uint64_t pid_namespace;
    uint32_t event_count;
    struct sim_sum needs; /* it has a weight for each counter that any event needs */
    /* What 1 in each counter adds to each event, and to the flops. */
    int64_t weights[COUNTERS][MAX_SIMULATED_EVENTS];
    int64_t flops[COUNTERS];
};

#endif
