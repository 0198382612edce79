/* The PMUs that the kernel describes in sysfs. All of this runs under the library's lock. */
#ifndef SOURCES_PERF_NAMES_SYSFS_H
#define SOURCES_PERF_NAMES_SYSFS_H

#include "sources/perf/names/parser.h"

#define SYSFS_PMUS "/sys/bus/event_source/devices"

/* "cpu/event=0xc0,umask=1/u", "msr/tsc/" */
name_parser sysfs_parse;
/* "tsc": an event that some PMU lists, without the PMU */
name_parser sysfs_parse_bare;

int sysfs_list(event_visitor *visit, void *context);

/* Makes the spec system-wide if its PMU belongs to no core, and picks the CPU that serves it. */
int sysfs_place(const char *name, struct spec *spec);

enum { MAX_CORE_PMUS = 8 };

/* More than one means a hybrid CPU. */
struct core_pmus {
    uint32_t count;
    uint32_t types[MAX_CORE_PMUS];
    bool has_top_down; /* Intel's register of metrics */
    char names[PAPI_MIN_STR_LEN];
};

int sysfs_core_pmus(struct core_pmus *pmus);
void sysfs_forget_core_pmus(void);

#endif
