/* The one door to the simulator. Without it, a request is a few instructions that do nothing. */
#ifndef SOURCES_SIM_REQUESTS_H
#define SOURCES_SIM_REQUESTS_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/protocol.h"

typedef uintptr_t sim_hold;
typedef uintptr_t sim_alarm;

/* If it is set, it gets the requests in place of the simulator. */
extern uint64_t (*requests_stand_in)(enum sim_request request, const uint64_t arguments[4]);

/* Returns the simulator's protocol version, or 0 if the program does not run in it. */
unsigned requests_greet(void);

sim_hold requests_hold(const struct sim_sum *sums, size_t count);
void requests_read(sim_hold hold, const struct sim_sum *sums, size_t count, uint64_t *totals);
/* Returns whether the sums were counted since the process began. */
bool requests_read_process(const struct sim_sum *sums, size_t count, uint64_t *totals);
void requests_release(sim_hold hold);

/* Gives the modelled caches, or false outside the simulator. */
bool requests_shapes(struct sim_shapes *shapes);

sim_alarm requests_set_alarm(const struct sim_sum *sum, uint32_t period, uint64_t first,
                             int signal);
void requests_clear_alarm(sim_alarm alarm);

/* Takes an empty file. The thread's counters then sum the programs that are executed from now on.
 */
bool requests_watch_programs(const char *path);
/* Follows that. Those programs count by address instead, what the sum needs, into an open file. */
bool requests_profile_programs(int32_t pid, int descriptor, const struct sim_sum *sum);

#endif
