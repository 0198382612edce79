/*
 * The events that the presets are made of, by their vendors' names and codes. They count whether
 * libpfm4 knows them rightly, wrongly or not at all.
 */
#ifndef SOURCES_PERF_CPUS_CODES_H
#define SOURCES_PERF_CPUS_CODES_H

#include "sources/source.h"

/* A row of core/tables/cpus/codes/. */
struct cpu_code {
    const char *name;
    const char *cpus; /* the names of tables, separated by spaces */
    uint64_t config;
    uint64_t config1;
};

/* "L2_LINES_IN:ALL", "l2_lines_in.all:k", "adl_grt::ICACHE:MISSES", and any other native name */
int cpu_codes_find(const struct source *self, const char *name, struct source_event *event);
/* Every other native name, and these too if there is a core PMU that libpfm4 does not know. */
int cpu_codes_list(const struct source *self, event_visitor *visit, void *context);

#endif
