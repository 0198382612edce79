#include "sources/perf/cpus/tables.h"

#include <stdio.h>
#include <string.h>

#include "sources/perf/cpus/identity.h"
#include "sources/perf/names/libpfm.h"
#include "sources/perf/names/sysfs.h"
#include "system/files.h"

static bool is_forced(void)
{
    return secure_getenv("LIBPFM_FORCE_PMU") != NULL;
}

/*
 * Gives "" if some core has no table, as in a virtual machine that hides which kind it runs on.
 * Each choice of kinds has its own text, so one that was handed out never changes.
 */
static const char *tables_of_online_kinds(uint32_t core_pmu_count)
{
    enum { MOST_KINDS = 3 };
    static char texts[1 << MOST_KINDS][PAPI_MIN_STR_LEN];
    char text[PAPI_MIN_STR_LEN] = "";
    unsigned choice = 0;
    uint32_t known = 0;
    struct span tables = span_of(cpu_identity_table()), names = span_of(cpu_identity_pmus());
    for (unsigned kind = 0; kind < MOST_KINDS && names.length; kind++) {
        const struct span table = span_cut(&tables, ' ');
        const struct span pmu = span_cut(&names, ' ');
        char first_cpu[sizeof "0"];
        known +=
            file_read(first_cpu, sizeof first_cpu, SYSFS_PMUS "/%.*s/cpus", SPAN_ARGUMENTS(pmu));
        if (span_trim(span_of(first_cpu)).length == 0)
            continue;
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%.*s", used ? " " : "", SPAN_ARGUMENTS(table));
        choice |= 1U << kind;
    }
    if (known != core_pmu_count)
        return "";
    if (strcmp(texts[choice], text) != 0)
        text_copy(texts[choice], sizeof texts[choice], text);
    return texts[choice];
}

const char *cpu_tables_in_use(void)
{
    const char *table = is_forced() ? "" : cpu_identity_table();
    if (!*table)
        return libpfm_cpu_model();
    struct core_pmus pmus;
    if (sysfs_core_pmus(&pmus) != PAPI_OK)
        return "";
    if (*cpu_identity_pmus())
        return tables_of_online_kinds(pmus.count);
    /* On Arm's big.LITTLE, the MIDR is that of only one kind of core. */
    return pmus.count > 1 ? "" : table;
}

struct span cpu_tables_pmu_of(struct span table)
{
    struct span tables = span_of(cpu_identity_table());
    for (struct span names = span_of(is_forced() ? "" : cpu_identity_pmus()); names.length;) {
        const struct span name = span_cut(&names, ' '), own = span_cut(&tables, ' ');
        if (own.length == table.length && memcmp(own.start, table.start, table.length) == 0)
            return name;
    }
    return span_of("");
}

enum libpfm_knowledge cpu_tables_ask_libpfm(void)
{
    const char *model = libpfm_cpu_model();
    if (!*model || strcmp(model, "ix86arch") == 0)
        return LIBPFM_LACKS_CPU;
    return is_forced() || cpu_identity_matches(model) ? LIBPFM_KNOWS_CPU : LIBPFM_MISTAKES_CPU;
}
