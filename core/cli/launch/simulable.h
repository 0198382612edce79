/* Whether the simulator can run, and which events it can count for another program. */
#ifndef CLI_LAUNCH_SIMULABLE_H
#define CLI_LAUNCH_SIMULABLE_H

#include <papi.h>
#include <stdbool.h>

/*
 * Comes before the library's initialisation: with a simulator to ask, the library itself knows what
 * each event means there. It prints the cause of a failure.
 */
bool prepare_to_simulate(void);

/* Returns why the count would not be the program's, or NULL to leave it to the library. */
const char *objection_to_simulating(const PAPI_event_info_t *event);

#endif
