/* What the files that call libpfm4 share. All of this runs under the library's lock. */
#ifndef SOURCES_PERF_NAMES_LIBPFM_CALLS_H
#define SOURCES_PERF_NAMES_LIBPFM_CALLS_H

#include <perfmon/pfmlib_perf_event.h>
#include <stdbool.h>

/* A newer libpfm4 than our header knows more PMUs than PFM_PMU_MAX. */
enum { PMU_ID_LIMIT = 4096 };

/* Whether libpfm4 can be used. The first call initialises it. */
bool libpfm_start(void);
/* Whether a result of libpfm4's is a success. It notes a lack of memory. */
bool libpfm_succeeds(int result);
/* Whether that PMU is present. An absent one that libpfm4 knows is described all the same. */
bool libpfm_has_pmu(int id, pfm_pmu_info_t *pmu);

#endif
