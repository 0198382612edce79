/*
 * Counts a command by address in the simulator. The library must have been initialised within a
 * simulation, or after simulation_stand_in.
 */
#ifndef CLI_PROFILING_SIMULATED_SIMULATED_H
#define CLI_PROFILING_SIMULATED_SIMULATED_H

#include "cli/profiling/address_counts.h"

/* Sets the label of each event that can be simulated, and the cause of each that cannot. */
bool simulated_check_events(struct address_counts *counts);
/*
 * Comes after that, and after child_hold_signals. It runs the command, and fills in the rest of the
 * counts. After a failure, error_sentence has the cause.
 */
bool simulated_run(struct address_counts *counts, char **command);

#endif
