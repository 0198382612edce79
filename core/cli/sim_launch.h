/* Finds the simulator and Valgrind, and starts a program in them. */
#ifndef CLI_SIM_LAUNCH_H
#define CLI_SIM_LAUNCH_H

#include "sim_caches.h"

/* Returns NULL if programs can be simulated, and otherwise the cause and the remedy. */
const char *sim_obstacle(void);

/* Replaces this process, or returns why it cannot. */
const char *sim_launch(const struct cache_shape caches[SIM_CACHES], int argc, char **argv);

#endif
