/* The one door to the simulator. Without it, a request is a few instructions that do nothing. */
#ifndef SOURCES_SIM_REQUESTS_H
#define SOURCES_SIM_REQUESTS_H

#include <stddef.h>

#include "simulator/protocol.h"

typedef uintptr_t sim_hold;

/* Returns the simulator's protocol version, or 0 if the program does not run in it. */
unsigned requests_greet(void);

sim_hold requests_hold(const struct sim_sum *sums, size_t count);
void requests_read(sim_hold hold, const struct sim_sum *sums, size_t count, uint64_t *totals);
void requests_release(sim_hold hold);

#endif
