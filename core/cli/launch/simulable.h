/* Which events the simulator can count for another program. */
#ifndef CLI_LAUNCH_SIMULABLE_H
#define CLI_LAUNCH_SIMULABLE_H

#include <papi.h>

/* Returns why the count would not be the program's, or NULL to leave it to the library. */
const char *objection_to_simulating(const PAPI_event_info_t *event);

#endif
