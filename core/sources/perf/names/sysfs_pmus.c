/* Which PMUs there are, and what kind each is. */
#include <stdio.h>
#include <string.h>

#include "sources/perf/names/sysfs.h"
#include "system/error.h"
#include "system/files.h"

static struct core_pmus core_pmus;
static bool core_pmus_known;

static int type_of(const char *pmu)
{
    return file_read_integer(-1, SYSFS_PMUS "/%s/type", pmu);
}

bool sysfs_is_core_pmu(const char *pmu)
{
    return strcmp(pmu, "cpu") == 0 || file_exists(SYSFS_PMUS "/%s/cpus", pmu);
}

static void read_cpus(const char *pmu, cpu_set_t *cpus)
{
    static char list[RANGES_TEXT_SIZE]; /* not on the caller's stack, which may be small */
    file_read(list, sizeof list, SYSFS_PMUS "/%s/cpus", pmu);
    struct ranges ranges = ranges_of(list);
    for (int cpu; ranges_next(&ranges, &cpu);)
        CPU_SET((size_t)cpu, cpus);
}

/* x86 keeps the PMU of a kind of core whose CPUs are all offline, and empties its list of them. */
static bool has_no_cpu(const char *pmu)
{
    char first[sizeof "0"];
    return file_read(first, sizeof first, SYSFS_PMUS "/%s/cpus", pmu) &&
           span_trim(span_of(first)).length == 0;
}

bool sysfs_cores_are_offline(uint32_t type)
{
    struct directory all;
    bool is_offline = false;
    if (directory_list(&all, SYSFS_PMUS) == PAPI_OK)
        for (size_t i = 0; i < all.count; i++)
            is_offline = is_offline || (type_of(directory_entry(&all, i)) == (int)type &&
                                        has_no_cpu(directory_entry(&all, i)));
    directory_free(&all);
    return is_offline;
}

int sysfs_core_pmus(struct core_pmus *pmus)
{
    if (!core_pmus_known) {
        const unsigned mark = error_shortage_mark();
        struct directory all;
        int result = directory_list(&all, SYSFS_PMUS);
        core_pmus = (struct core_pmus){0};
        for (size_t i = 0; i < all.count && core_pmus.count < MAX_CORE_PMUS; i++) {
            const char *pmu = directory_entry(&all, i);
            if (!sysfs_is_core_pmu(pmu))
                continue;
            const size_t used = strlen(core_pmus.names);
            snprintf(core_pmus.names + used, sizeof core_pmus.names - used, "%s%s",
                     used ? ", " : "", pmu);
            if (file_exists(SYSFS_PMUS "/%s/events/slots", pmu))
                core_pmus.has_top_down = true;
            struct core_pmu *added = &core_pmus.each[core_pmus.count++];
            text_copy(added->name, sizeof added->name, pmu);
            added->type = (uint32_t)type_of(pmu);
            added->is_offline = has_no_cpu(pmu);
            read_cpus(pmu, &added->cpus);
        }
        directory_free(&all);
        result = error_unless_shortage(mark, result);
        if (result != PAPI_OK)
            return result;
        core_pmus_known = true;
    }
    *pmus = core_pmus;
    return PAPI_OK;
}

void sysfs_forget_core_pmus(void)
{
    core_pmus_known = false;
}

bool sysfs_cores_lack_term(const char *term)
{
    struct core_pmus pmus;
    if (sysfs_core_pmus(&pmus) != PAPI_OK)
        return false;
    bool has_formats = false;
    for (uint32_t i = 0; i < pmus.count; i++) {
        if (file_exists(SYSFS_PMUS "/%s/format/%s", pmus.each[i].name, term))
            return false;
        has_formats = has_formats || file_exists(SYSFS_PMUS "/%s/format", pmus.each[i].name);
    }
    return has_formats;
}

int sysfs_serving_cpus(uint32_t type, char cpus[RANGES_TEXT_SIZE])
{
    struct directory all;
    const int result = directory_list(&all, SYSFS_PMUS);
    *cpus = '\0';
    for (size_t i = 0; i < all.count; i++) {
        if (type_of(directory_entry(&all, i)) == (int)type) {
            file_read(cpus, RANGES_TEXT_SIZE, SYSFS_PMUS "/%s/cpumask", directory_entry(&all, i));
            break;
        }
    }
    directory_free(&all);
    return result;
}
