/* How events reach each kind of core of a hybrid CPU. A kind is an index into its core PMUs. */
#ifndef SOURCES_PERF_NAMES_CORE_KINDS_H
#define SOURCES_PERF_NAMES_CORE_KINDS_H

#include "sources/perf/names/sysfs.h"

enum {
    KIND_UNKNOWN = -1,
    KIND_ABSENT = -2 /* the model has it, but the firmware or a hypervisor hides it */
};

/* The kind that a core PMU of libpfm4 describes. The type is the one that libpfm4 gave an event. */
int core_kinds_of_libpfm(const char *libpfm_pmu, uint32_t type, const struct core_pmus *pmus);

/* Whether the architecture defines this event of libpfm4's, and every kind has it. */
bool core_kinds_share(const char *libpfm_pmu, uint64_t config, const struct core_pmus *pmus);

/* Makes one of the kernel's generic events count on that kind. */
void core_kinds_aim_generic(const struct core_pmus *pmus, uint32_t kind, struct spec *spec);

#endif
