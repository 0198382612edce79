#include "sources/aliases/rapl.h"

#include <stdio.h>

#include "sources/perf/names/sysfs.h"
#include "sources/perf/perf_source.h"
#include "system/files.h"

/* If a domain has two rows, the first that the kernel offers counts. */
static const struct domain {
    const char *name;
    const char *pmu;
    const char *alias;
    const char *description;
} domains[] = {
    {"PACKAGE_ENERGY", "power", "energy-pkg", "Energy that the whole package used"},
    {"DRAM_ENERGY", "power", "energy-ram", "Energy that the package's memory used"},
    {"PP0_ENERGY", "power", "energy-cores", "Energy that the package's cores used"},
    {"PP0_ENERGY", "power_core", "energy-core", "Energy that the package's cores used"},
    {"PP1_ENERGY", "power", "energy-gpu", "Energy that the package's graphics used"},
    {"PSYS_ENERGY", "power", "energy-psys", "Energy that the whole platform used"},
};

enum { DOMAIN_COUNT = sizeof domains / sizeof *domains };

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->description, sizeof info->description,
              "Energy of each CPU package, through perf_event");
    info->num_cntrs = MAX_COUNTERS;
    info->default_domain = info->available_domains = PAPI_DOM_ALL;
    info->default_granularity = info->available_granularities = PAPI_GRN_SYS;
}

static bool is_offered(const struct domain *domain)
{
    char terms[PAPI_MAX_STR_LEN];
    return file_read(terms, sizeof terms, SYSFS_PMUS "/%s/events/%s", domain->pmu, domain->alias);
}

static int64_t package_of(const struct encoding *part)
{
    return file_read_integer(-1, "/sys/devices/system/cpu/cpu%d/topology/physical_package_id",
                             part->spec.cpu);
}

/* Gives a part for each package, or for each die or core where those have their own counters. */
static int find_on_all_packages(const struct domain *domain, struct source_event *event)
{
    char name[PAPI_MIN_STR_LEN];
    snprintf(name, sizeof name, "%s/%s/", domain->pmu, domain->alias);
    return perf_source.find(&perf_source, name, event);
}

static int find_energy(const struct domain *domain, uint64_t package, struct source_event *event)
{
    struct source_event found;
    TRY(find_on_all_packages(domain, &found));
    struct encoding *parts = found.encoding;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found.part_count; i++) {
        if (package_of(&parts[i]) != (int64_t)package)
            continue;
        parts[kept] = parts[i];
        /* The name chooses the package, whichever CPU the set is attached to. */
        parts[kept++].socket = 0;
    }
    free(found.canonical_name);
    if (kept == 0 || asprintf(&found.canonical_name, "%s:::%s:PACKAGE%u", rapl_source.name,
                              domain->name, (unsigned)package) < 0) {
        free(parts);
        return kept ? FAIL_NO_MEMORY()
                    : FAIL(PAPI_ENOEVNT,
                           "%s cannot be counted: this machine has no package %u. `papi list "
                           "rapl:::` shows the names.",
                           domain->name, (unsigned)package);
    }
    found.source = &perf_source;
    found.part_count = kept;
    found.description = domain->description;
    *event = found;
    return PAPI_OK;
}

static int refuse_register(const char *name)
{
    return FAIL(PAPI_ENOEVNT,
                "%.200s cannot be counted: perf_event gives energy in joules, and none of the "
                "CPU's raw registers or power limits. Use a rapl:::*_ENERGY event, or powercap:::.",
                name);
}

static int find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    struct span number = span_of(name);
    struct span quantity = span_cut(&number, ':');
    uint64_t package;
    if (!span_skip(&number, "PACKAGE") || !span_to_number(number, 10, &package) ||
        package > INT32_MAX)
        return SOURCE_UNKNOWN_NAME;
    const size_t suffix = sizeof "_CNT" - 1;
    const bool is_raw = quantity.length > suffix &&
                        span_is((struct span){name + quantity.length - suffix, suffix}, "_CNT");
    quantity.length -= is_raw ? suffix : 0;
    if (span_is_one_of(quantity, "THERMAL_SPEC MINIMUM_POWER MAXIMUM_POWER MAXIMUM_TIME_WINDOW"))
        return refuse_register(name);

    const unsigned mark = error_shortage_mark();
    const struct domain *missing = NULL;
    for (const struct domain *domain = domains; domain < domains + DOMAIN_COUNT; domain++) {
        if (!span_is(quantity, domain->name))
            continue;
        if (is_raw)
            return refuse_register(name);
        if (is_offered(domain))
            return find_energy(domain, package, event);
        missing = missing ? missing : domain;
    }
    TRY(error_unless_shortage(mark, PAPI_OK));
    if (!missing)
        return SOURCE_UNKNOWN_NAME;
    return FAIL(PAPI_ENOEVNT,
                "%.200s cannot be counted: the kernel offers no event %s/%s/. This CPU lacks that "
                "counter, or the module rapl is not loaded, or this is a virtual machine.",
                name, missing->pmu, missing->alias);
}

static int list_domain(const struct domain *domain, event_visitor *visit, void *context)
{
    struct source_event all;
    TRY(find_on_all_packages(domain, &all));
    int result = PAPI_OK;
    /* A package with several parts is visited for each, and the listing keeps the first. */
    for (uint32_t i = 0; i < all.part_count && result == PAPI_OK; i++) {
        char name[PAPI_MAX_STR_LEN];
        const int64_t package = package_of((const struct encoding *)all.encoding + i);
        snprintf(name, sizeof name, "%s:::%s:PACKAGE%d", rapl_source.name, domain->name,
                 (int)package);
        if (package >= 0)
            result = visit(&(struct listed_event){.name = name, .description = domain->description},
                           context);
    }
    source_event_free(&all);
    return result;
}

static int list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    const unsigned mark = error_shortage_mark();
    bool has_any = false;
    for (const struct domain *domain = domains; domain < domains + DOMAIN_COUNT; domain++) {
        if (!is_offered(domain))
            continue;
        has_any = true;
        TRY(list_domain(domain, visit, context));
    }
    TRY(error_unless_shortage(mark, PAPI_OK));
    return has_any ? PAPI_OK
                   : FAIL(PAPI_ENOSUPP,
                          "The kernel offers no energy counters. On an Intel or AMD CPU, load the "
                          "module rapl; a virtual machine has none.");
}

const struct source rapl_source = {
    .name = "rapl", .introduce = introduce, .find = find, .list = list};
