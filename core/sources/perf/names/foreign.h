/* Notices when libpfm4 hands out the codes of another CPU. This runs under the library's lock. */
#ifndef SOURCES_PERF_NAMES_FOREIGN_H
#define SOURCES_PERF_NAMES_FOREIGN_H

#include <stdbool.h>

/* How a PMU of libpfm4 came to be used. */
enum pmu_origin { PMU_DETECTED, PMU_FORCED, PMU_INACTIVE };

/* Reports it to system/foreign_codes.h unless its codes are this CPU's. */
void foreign_check_pmu(const char *libpfm_pmu, bool is_core, enum pmu_origin origin);

#endif
