/* The PMUs that the kernel describes in sysfs. All of this runs under the library's lock. */
#ifndef SOURCES_PERF_NAMES_SYSFS_H
#define SOURCES_PERF_NAMES_SYSFS_H

#include "sources/perf/names/parser.h"
#include "system/ranges.h"

#define SYSFS_PMUS "/sys/bus/event_source/devices"

/* "cpu/event=0xc0,umask=1/u", "msr/tsc/", and "uncore_imc/clockticks/" for every uncore_imc_N */
name_parser sysfs_parse;
/* "tsc": an event that one kind of PMU lists, without the PMU */
name_parser sysfs_parse_bare;

int sysfs_list(event_visitor *visit, void *context);

/* Reads the scale and unit beside an alias, made fine enough for whole numbers. */
int sysfs_unit_of(const char *name, const char *pmu, const char *alias, struct unit *unit);

/* Gives the CPUs that serve a PMU which belongs to no core, as "0,64". For any other, "". */
int sysfs_serving_cpus(uint32_t type, char cpus[RANGES_TEXT_SIZE]);

bool sysfs_is_core_pmu(const char *pmu);

/* Whether the core PMU of this type has no CPU online at present. This alone needs no lock. */
bool sysfs_cores_are_offline(uint32_t type);

struct core_pmu {
    char name[32];
    uint32_t type;
    bool is_offline; /* all its cores were, when the library first looked */
    cpu_set_t cpus;
};

enum { MAX_CORE_PMUS = 8 };

/* More than one means a hybrid CPU. */
struct core_pmus {
    uint32_t count;
    struct core_pmu each[MAX_CORE_PMUS];
    bool has_top_down; /* Intel's register of metrics */
    char names[PAPI_MIN_STR_LEN];
};

int sysfs_core_pmus(struct core_pmus *pmus);
void sysfs_forget_core_pmus(void);
/* Whether the core PMUs list the fields of their codes, and none lists this one. */
bool sysfs_cores_lack_term(const char *term);

#endif
