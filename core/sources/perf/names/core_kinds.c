#include "sources/perf/names/core_kinds.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "sources/perf/cpus/identity.h"
#include "sources/perf/kernel.h"
#include "sources/perf/names/generic.h"
#include "system/files.h"

enum { PMU_TYPE_SHIFT = 32 }; /* where a generic event's config names its core PMU */

/* libpfm4's arm_ac53 is the kernel's armv8_cortex_a53, and its arm_n1 is armv8_neoverse_n1. */
static int kind_of_arm_core(struct span core, const struct core_pmus *pmus)
{
    const char *letter = span_skip(&core, "ac") ? "a" : "";
    char model[PAPI_MIN_STR_LEN];
    snprintf(model, sizeof model, "_%s%.*s", letter, SPAN_ARGUMENTS(core));
    for (uint32_t i = 0; i < pmus->count; i++) {
        const char *ending = strrchr(pmus->each[i].name, '_');
        if (ending && strcmp(ending, model) == 0)
            return (int)i;
    }
    return KIND_UNKNOWN;
}

static int kind_named(struct span name, const struct core_pmus *pmus)
{
    for (uint32_t i = 0; i < pmus->count; i++)
        if (span_is(name, pmus->each[i].name))
            return (int)i;
    return KIND_ABSENT;
}

int core_kinds_of_libpfm(const char *libpfm_pmu, uint32_t type, const struct core_pmus *pmus)
{
    struct span core = span_of(libpfm_pmu);
    if (span_skip(&core, "arm_") && type == PERF_TYPE_RAW)
        return kind_of_arm_core(core, pmus);

    struct span tables = span_of(cpu_identity_table()), kinds = span_of(cpu_identity_pmus());
    for (bool is_first = true; kinds.length; is_first = false) {
        const int kind = kind_named(span_cut(&kinds, ' '), pmus);
        /* Without its small cores, the CPU has just the usual PMU "cpu". */
        if (span_is(span_cut(&tables, ' '), libpfm_pmu))
            return kind == KIND_ABSENT && is_first ? KIND_UNKNOWN : kind;
    }
    for (uint32_t i = 0; i < pmus->count; i++)
        if (pmus->each[i].type == type)
            return (int)i;
    return KIND_UNKNOWN;
}

static bool is_arm(const struct core_pmu *pmu)
{
    return strncmp(pmu->name, "armv", strlen("armv")) == 0;
}

/* Arm's driver lists just those of the architecture's events that the core says it has. */
static bool lists_arm_event(const struct core_pmu *pmu, uint64_t code)
{
    struct directory aliases;
    bool is_listed = false;
    directory_list(&aliases, SYSFS_PMUS "/%s/events", pmu->name);
    for (size_t i = 0; i < aliases.count && !is_listed; i++) {
        char terms[PAPI_MIN_STR_LEN];
        file_read(terms, sizeof terms, SYSFS_PMUS "/%s/events/%s", pmu->name,
                  directory_entry(&aliases, i));
        struct span value = span_of(terms);
        uint64_t listed;
        is_listed =
            span_skip(&value, "event=") && span_to_number(value, 0, &listed) && listed == code;
    }
    directory_free(&aliases);
    return is_listed;
}

bool core_kinds_share(const char *libpfm_pmu, uint64_t config, const struct core_pmus *pmus)
{
    if (strcmp(libpfm_pmu, "ix86arch") == 0)
        return true;
    for (uint32_t i = 0; i < pmus->count; i++)
        if (!is_arm(&pmus->each[i]) || !lists_arm_event(&pmus->each[i], config))
            return false;
    return true;
}

/* As Arm's driver maps them. Of two rows for one event, the first that the core has counts. */
static const struct arm_event {
    const char *generic_names;
    uint32_t code;
} arm_events[] = {
    {"cycles", 0x11},
    {"instructions", 0x08},
    {"cache-references L1-dcache-loads", 0x04},
    {"cache-misses L1-dcache-load-misses", 0x03},
    {"branches", 0x21},
    {"branches", 0x0c},
    {"branch-loads", 0x12},
    {"branch-misses branch-load-misses", 0x10},
    {"bus-cycles", 0x1d},
    {"stalled-cycles-frontend", 0x23},
    {"stalled-cycles-backend", 0x24},
    {"L1-icache-loads", 0x14},
    {"L1-icache-load-misses", 0x01},
    {"LLC-loads", 0x36},
    {"LLC-load-misses", 0x37},
    {"dTLB-loads", 0x25},
    {"dTLB-load-misses", 0x05},
    {"iTLB-loads", 0x26},
    {"iTLB-load-misses", 0x02},
};

/* Arm's driver in Linux 6.1 does not, and the kernel then knows no such event. */
static bool takes_generic_events_by_type(const struct core_pmu *pmu)
{
    const struct perf_event_attr attr = {.size = sizeof attr,
                                         .type = PERF_TYPE_HARDWARE,
                                         .config = PERF_COUNT_HW_CPU_CYCLES | (uint64_t)pmu->type
                                                                                  << PMU_TYPE_SHIFT,
                                         .disabled = 1,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    struct kept_fd counter;
    const int result = kernel_open(&attr, 0, ANY_CPU, NULL, false, &counter);
    kernel_close(&counter);
    error_note_shortage(-result);
    return result != -ENOENT;
}

static bool translate_for_arm(const struct core_pmu *pmu, struct spec *spec)
{
    char name[PAPI_MIN_STR_LEN];
    if (!generic_name(spec, name))
        return false;
    for (size_t i = 0; i < sizeof arm_events / sizeof *arm_events; i++) {
        if (span_is_one_of(span_of(name), arm_events[i].generic_names) &&
            lists_arm_event(pmu, arm_events[i].code)) {
            spec->type = pmu->type;
            spec->config = arm_events[i].code;
            return true;
        }
    }
    return false;
}

void core_kinds_aim_generic(const struct core_pmus *pmus, uint32_t kind, struct spec *spec)
{
    const struct core_pmu *pmu = &pmus->each[kind];
    spec->config = (uint32_t)spec->config;
    if (!is_arm(pmu) || takes_generic_events_by_type(pmu) || !translate_for_arm(pmu, spec))
        spec->config |= (uint64_t)pmu->type << PMU_TYPE_SHIFT;
}
