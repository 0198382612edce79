/* How many ranks of a parallel job run on this host. */
#ifndef SOURCES_SIM_LAUNCH_NODE_RANKS_H
#define SOURCES_SIM_LAUNCH_NODE_RANKS_H

#include <stdint.h>

/* With this one. It is 1 if there is no launcher, or if the launcher does not tell. */
uint32_t node_ranks(void);

#endif
