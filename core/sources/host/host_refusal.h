/* Puts in words why one of the host's counters gives no count. */
#ifndef SOURCES_HOST_HOST_REFUSAL_H
#define SOURCES_HOST_HOST_REFUSAL_H

#include "sources/host/readings.h"

/* The counter is the one that failed. The code is for a cause that has none of its own. */
int host_refuse(const struct wanted_counter *wanted, struct host_failure failure, int code);

#endif
