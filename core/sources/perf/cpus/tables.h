/* The tables of core/tables/cpus/ that serve this process. This runs under the library's lock. */
#ifndef SOURCES_PERF_CPUS_TABLES_H
#define SOURCES_PERF_CPUS_TABLES_H

#include "system/text.h"

/*
 * The table of a PMU that is forced on libpfm4, or else this CPU's, or else libpfm4's name for it.
 * A hybrid CPU has one for each kind of core that is online, with spaces between them.
 */
const char *cpu_tables_in_use(void);

/* The kernel's name for the PMU of one of those, which is empty unless the CPU is hybrid. */
struct span cpu_tables_pmu_of(struct span table);

enum libpfm_knowledge { LIBPFM_LACKS_CPU, LIBPFM_MISTAKES_CPU, LIBPFM_KNOWS_CPU };

/* Whether libpfm4's names are for the CPU of those tables. This starts libpfm4. */
enum libpfm_knowledge cpu_tables_ask_libpfm(void);

#endif
