/*
 * What this CPU is, by its CPUID or MIDR and core/tables/cpus/models.txt alone. Neither libpfm4 nor
 * its variables have a say. Any thread may ask, without a lock.
 */
#ifndef SOURCES_PERF_CPUS_IDENTITY_H
#define SOURCES_PERF_CPUS_IDENTITY_H

#include <stdbool.h>

/*
 * The name of its table, which is that of libpfm4's PMU if there is one, or "" for an unknown CPU.
 * A hybrid CPU has a name for each kind of core, as in "adl_glc adl_grt".
 */
const char *cpu_identity_table(void);

/* For a hybrid CPU, the kernel's PMUs in the same order, as in "cpu_core cpu_atom". Else "". */
const char *cpu_identity_pmus(void);

/* Whether this core PMU of libpfm4 has this CPU's codes. True if the CPU is unknown. */
bool cpu_identity_matches(const char *libpfm_pmu);

#endif
