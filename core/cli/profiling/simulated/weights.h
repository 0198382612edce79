/* An event as a weighted sum of its natives. Only then do its counts by address add up. */
#ifndef CLI_PROFILING_SIMULATED_WEIGHTS_H
#define CLI_PROFILING_SIMULATED_WEIGHTS_H

#include <papi.h>
#include <stdbool.h>
#include <stdint.h>

/* Gives the weight of each native. Returns false unless it is a sum of whole multiples of them. */
bool weights_of_event(const PAPI_event_info_t *event, int64_t weights[PAPI_MAX_INFO_TERMS]);

#endif
