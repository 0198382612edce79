#include "sources/perf/names/parts.h"

#include <linux/perf_event.h>
#include <stdlib.h>

#include "sources/perf/names/core_kinds.h"
#include "sources/perf/names/generic.h"
#include "sources/perf/names/modifiers.h"

enum { SLOTS = 0x400 }; /* Intel's code for the counter that leads the top-down metrics */

static struct spec spec_at(const struct parsed_event *parsed, uint32_t index)
{
    return index == 0 ? parsed->spec : parsed->siblings[index - 1];
}

static int add(const char *name, struct encoding part, struct source_event *event)
{
    TRY(modifiers_settle_sides(name, &part.spec));
    if (event->part_count == MAX_COUNTERS)
        return FAIL(PAPI_ECOUNT,
                    "%.200s is the sum of over %d counters here. Name one of its PMUs, or one "
                    "socket by adding :cpu=N.",
                    name, MAX_COUNTERS);
    struct encoding *parts = realloc(event->encoding, (event->part_count + 1) * sizeof part);
    if (!parts)
        return FAIL_NO_MEMORY();
    parts[event->part_count++] = part;
    event->encoding = parts;
    event->part_size = sizeof part;
    return PAPI_OK;
}

static int add_for_each_socket(const char *name, struct spec spec, struct source_event *event)
{
    spec.family = FAMILY_ALONE;
    /* Such PMUs know nothing of privilege levels, and refuse to exclude one. */
    if (spec.levels == 0 || (spec.levels | PAPI_DOM_SUPERVISOR) == EVERY_LEVEL)
        spec.levels = EVERY_LEVEL;
    char cpus[RANGES_TEXT_SIZE];
    int result = sysfs_serving_cpus(spec.type, cpus);
    if (result != PAPI_OK)
        return result;
    spec.system_wide = ranges_count(cpus) > 0;
    if (!spec.system_wide || spec.cpu != ANY_CPU)
        return add(name, (struct encoding){.spec = spec}, event);
    struct ranges ranges = ranges_of(cpus);
    for (uint32_t socket = 1; result == PAPI_OK && ranges_next(&ranges, &spec.cpu); socket++)
        result = add(name, (struct encoding){.spec = spec, .socket = socket}, event);
    return result;
}

/* Event 0 with a unit mask from 0x80 to 0x87. */
static bool is_top_down_metric(const struct spec *spec)
{
    return spec->type == PERF_TYPE_RAW && (spec->config & 0xf8ff) == 0x8000;
}

static struct encoding on_core_pmu(struct spec spec, uint32_t type, const struct core_pmus *pmus)
{
    struct encoding part = {.spec = spec};
    part.spec.family = FAMILY_CORE;
    if (pmus->count > 1)
        part.spec.core_type = type;
    else if (spec.type >= PERF_TYPE_MAX)
        part.spec.type = PERF_TYPE_RAW; /* the same counter by either spelling */
    for (const struct core_pmu *pmu = pmus->each; pmu < pmus->each + pmus->count; pmu++) {
        if (pmu->type == type)
            part.is_offline = pmu->is_offline;
        else
            CPU_OR(&part.foreign_cpus, &part.foreign_cpus, &pmu->cpus);
    }
    if (pmus->has_top_down && spec.type == PERF_TYPE_RAW &&
        (spec.config == SLOTS || is_top_down_metric(&spec)))
        part.spec.core_type = CORE_TYPE_TOP_DOWN;
    return part;
}

static int add_generic_for_each_core_type(const char *name, const struct parsed_event *parsed,
                                          const struct core_pmus *pmus, struct source_event *event)
{
    int result = PAPI_OK;
    for (uint32_t i = 0; i < pmus->count && result == PAPI_OK; i++) {
        struct spec spec = parsed->spec;
        core_kinds_aim_generic(pmus, i, &spec);
        result = add(name, on_core_pmu(spec, pmus->each[i].type, pmus), event);
    }
    event->parts_alternate = true;
    return result;
}

/* The kernel opens a top-down metric only in a group that the slots lead. */
static int add_leader_if_needed(const char *name, const struct parsed_event *parsed,
                                const struct core_pmus *pmus, struct source_event *event)
{
    for (uint32_t i = 0; i <= parsed->sibling_count && pmus->has_top_down; i++) {
        struct spec spec = spec_at(parsed, i);
        if (is_top_down_metric(&spec)) {
            spec.config = SLOTS;
            event->has_leader = true;
            return add(name, on_core_pmu(spec, spec.type, pmus), event);
        }
    }
    return PAPI_OK;
}

static bool misses_a_kind(const struct parsed_event *parsed, const struct core_pmus *pmus)
{
    for (uint32_t kind = 0; kind < pmus->count; kind++) {
        bool is_covered = pmus->each[kind].is_offline;
        for (uint32_t i = 0; i <= parsed->sibling_count; i++)
            is_covered = is_covered || spec_at(parsed, i).type == pmus->each[kind].type;
        if (!is_covered)
            return true;
    }
    return false;
}

static int add_core_parts(const char *name, const struct parsed_event *parsed,
                          const struct core_pmus *pmus, struct source_event *event)
{
    if (pmus->count > 1 && !parsed->names_its_pmu) {
        if (parsed->spec.type == PERF_TYPE_HARDWARE || parsed->spec.type == PERF_TYPE_HW_CACHE)
            return add_generic_for_each_core_type(name, parsed, pmus, event);
        if (misses_a_kind(parsed, pmus))
            return FAIL(PAPI_ENOSUPP,
                        "%.200s would miss the time spent on one kind of core, as this CPU has "
                        "several (%s) with events of their own. Bind the thread to one kind and "
                        "name its PMU, as %s.",
                        name, pmus->names,
                        parsed->name_on_one_kind ? parsed->name_on_one_kind
                                                 : "PMU/EVENT/ or PMU/config=CODE/");
    }
    int result = add_leader_if_needed(name, parsed, pmus, event);
    for (uint32_t i = 0; i <= parsed->sibling_count && result == PAPI_OK; i++) {
        const struct spec spec = spec_at(parsed, i);
        result = add(name, on_core_pmu(spec, spec.type, pmus), event);
    }
    event->parts_alternate = parsed->sibling_count > 0 && !event->has_leader;
    return result;
}

static int add_hardware_parts(const char *name, const struct parsed_event *parsed,
                              struct source_event *event)
{
    struct core_pmus pmus;
    int result = sysfs_core_pmus(&pmus);
    if (result != PAPI_OK)
        return result;
    bool is_core = parsed->spec.type < PERF_TYPE_MAX;
    for (uint32_t i = 0; i < pmus.count; i++)
        is_core = is_core || parsed->spec.type == pmus.each[i].type;
    if (is_core)
        return add_core_parts(name, parsed, &pmus, event);
    for (uint32_t i = 0; i <= parsed->sibling_count && result == PAPI_OK; i++)
        result = add_for_each_socket(name, spec_at(parsed, i), event);
    return result;
}

int parts_make(const char *name, const struct parsed_event *parsed, struct source_event *event)
{
    struct encoding part = {.spec = parsed->spec,
                            .kernel_only = generic_is_kernel_only(&parsed->spec)};
    switch (part.spec.type) {
    case PERF_TYPE_SOFTWARE:
        part.spec.family = FAMILY_SOFTWARE;
        return add(name, part, event);
    case PERF_TYPE_BREAKPOINT:
    case PERF_TYPE_TRACEPOINT:
        part.spec.family = FAMILY_ALONE;
        return add(name, part, event);
    default:
        return add_hardware_parts(name, parsed, event);
    }
}
