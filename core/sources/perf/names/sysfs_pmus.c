/* Which PMUs there are, and what kind each is. */
#include <stdio.h>
#include <string.h>

#include "sources/perf/names/sysfs.h"
#include "system/files.h"

static struct core_pmus core_pmus;
static bool core_pmus_known;

static int type_of(const char *pmu)
{
    return file_read_integer(-1, SYSFS_PMUS "/%s/type", pmu);
}

int sysfs_core_pmus(struct core_pmus *pmus)
{
    if (!core_pmus_known) {
        struct directory all;
        const int result = directory_list(&all, SYSFS_PMUS);
        if (result != PAPI_OK)
            return result;
        core_pmus = (struct core_pmus){0};
        for (size_t i = 0; i < all.count && core_pmus.count < MAX_CORE_PMUS; i++) {
            const char *pmu = directory_entry(&all, i);
            if (strcmp(pmu, "cpu") != 0 && !file_exists(SYSFS_PMUS "/%s/cpus", pmu))
                continue;
            const size_t used = strlen(core_pmus.names);
            snprintf(core_pmus.names + used, sizeof core_pmus.names - used, "%s%s",
                     used ? ", " : "", pmu);
            if (file_exists(SYSFS_PMUS "/%s/events/slots", pmu))
                core_pmus.has_top_down = true;
            core_pmus.types[core_pmus.count++] = (uint32_t)type_of(pmu);
        }
        directory_free(&all);
        core_pmus_known = true;
    }
    *pmus = core_pmus;
    return PAPI_OK;
}

void sysfs_forget_core_pmus(void)
{
    core_pmus_known = false;
}

int sysfs_place(const char *name, struct spec *spec)
{
    struct directory all;
    const int result = directory_list(&all, SYSFS_PMUS);
    char cpus[PAPI_MAX_STR_LEN] = "";
    for (size_t i = 0; i < all.count; i++)
        if (type_of(directory_entry(&all, i)) == (int)spec->type)
            file_read(cpus, sizeof cpus, SYSFS_PMUS "/%s/cpumask", directory_entry(&all, i));
    directory_free(&all);
    if (result != PAPI_OK || !*cpus)
        return result;

    spec->system_wide = true;
    if (spec->cpu != ANY_CPU)
        return PAPI_OK;
    uint64_t only_cpu;
    if (!span_to_number(span_of(cpus), 10, &only_cpu))
        return FAIL(PAPI_EATTR,
                    "%.200s has a counter for each of the CPUs %s. Choose one by adding :cpu=N.",
                    name, cpus);
    spec->cpu = (int32_t)only_cpu;
    return PAPI_OK;
}
