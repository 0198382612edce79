/* What the core PMU can do, found by trying it. struct source gives the contracts. */
#ifndef SOURCES_PERF_CAPABILITIES_H
#define SOURCES_PERF_CAPABILITIES_H

#include <papillon.h>

int capabilities_count_counters(void);
void capabilities_describe(papillon_machine_t *machine);

#endif
