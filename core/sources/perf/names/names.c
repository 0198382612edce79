#include "sources/perf/names/names.h"

#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "sources/perf/names/breakpoint.h"
#include "sources/perf/names/generic.h"
#include "sources/perf/names/libpfm.h"
#include "sources/perf/names/sysfs.h"

/* libpfm4 would take the first of a list and ignore the rest. */
static int refuse_lists(const char *name, struct parsed_event *event)
{
    (void)event;
    if (!strchr(name, ',') || strchr(name, '/'))
        return SOURCE_UNKNOWN_NAME;
    return FAIL(PAPI_ENOEVNT, "\"%.200s\" is a list. Name one event at a time.", name);
}

static int parse(const char *name, struct parsed_event *event)
{
    static name_parser *const parsers[] = {refuse_lists,     generic_parse, generic_parse_raw,
                                           breakpoint_parse, sysfs_parse,   libpfm_parse,
                                           sysfs_parse_bare};
    int result = SOURCE_UNKNOWN_NAME;
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers && result == SOURCE_UNKNOWN_NAME; i++) {
        *event = (struct parsed_event){.spec.cpu = ANY_CPU};
        result = parsers[i](name, event);
    }
    return result;
}

/* Event 0 with a unit mask from 0x80 to 0x87. */
static bool is_top_down_metric(const struct spec *spec)
{
    return spec->type == PERF_TYPE_RAW && (spec->config & 0xf8ff) == 0x8000;
}

static int classify_hardware(const char *name, struct parsed_event *event)
{
    struct spec *spec = &event->spec;
    struct core_pmus pmus;
    const int result = sysfs_core_pmus(&pmus);
    if (result != PAPI_OK)
        return result;
    bool is_core = spec->type < PERF_TYPE_MAX;
    for (uint32_t i = 0; i < pmus.count; i++)
        is_core = is_core || spec->type == pmus.types[i];

    if (!is_core) {
        spec->family = FAMILY_ALONE;
        /* Such PMUs know nothing of privilege levels, and refuse to exclude one. */
        if (spec->levels == 0)
            spec->levels = EVERY_LEVEL;
        return sysfs_place(name, spec);
    }
    if (pmus.has_top_down && is_top_down_metric(spec))
        return FAIL(PAPI_ENOSUPP,
                    "%.200s is a top-down metric, which is a share of the slots and no running "
                    "total. Use `perf stat --topdown`.",
                    name);
    spec->family = FAMILY_CORE;
    if (pmus.count <= 1) {
        if (spec->type >= PERF_TYPE_MAX)
            spec->type = PERF_TYPE_RAW; /* the same counter by either spelling */
        return PAPI_OK;
    }
    spec->core_type = spec->type;
    if (event->names_its_pmu)
        return PAPI_OK;
    return FAIL(PAPI_ENOSUPP,
                "%.200s would miss the time spent on one kind of core, as this CPU has several "
                "(%s). Bind the thread to one kind and name its PMU, as PMU/EVENT/.",
                name, pmus.names);
}

static int classify(const char *name, struct parsed_event *event)
{
    struct spec *spec = &event->spec;
    if (generic_is_kernel_only(spec) && spec->levels && !(spec->levels & PAPI_DOM_KERNEL))
        return FAIL(PAPI_EINVAL_DOM,
                    "%.200s happens only in kernel mode, so it would always read 0. Leave out the "
                    "modifier, or use :k.",
                    name);
    switch (spec->type) {
    case PERF_TYPE_SOFTWARE:
        spec->family = FAMILY_SOFTWARE;
        return PAPI_OK;
    case PERF_TYPE_BREAKPOINT:
    case PERF_TYPE_TRACEPOINT:
        spec->family = FAMILY_ALONE;
        return PAPI_OK;
    default:
        return classify_hardware(name, event);
    }
}

static int kind_of(const struct spec *spec)
{
    if (spec->family == FAMILY_CORE)
        return PAPILLON_KIND_HARDWARE;
    if (spec->family == FAMILY_SOFTWARE)
        return PAPILLON_KIND_SOFTWARE;
    return spec->type == PERF_TYPE_BREAKPOINT ? PAPILLON_KIND_BREAKPOINT : PAPILLON_KIND_OTHER;
}

int names_find(const char *name, struct source_event *event)
{
    struct parsed_event parsed;
    int result = parse(name, &parsed);
    if (result == PAPI_OK)
        result = classify(name, &parsed);
    if (result != PAPI_OK)
        return result;

    struct encoding *encoding = malloc(sizeof *encoding);
    if (!encoding)
        return FAIL_NO_MEMORY();
    *encoding = (struct encoding){parsed.spec, generic_is_kernel_only(&parsed.spec)};
    *event = (struct source_event){.encoding = encoding,
                                   .kind = kind_of(&parsed.spec),
                                   .description = parsed.description,
                                   .units = generic_units(&parsed.spec)};
    return PAPI_OK;
}

int names_list(event_visitor *visit, void *context)
{
    int result = generic_list(visit, context);
    if (result == PAPI_OK)
        result = libpfm_list(visit, context);
    return result == PAPI_OK ? sysfs_list(visit, context) : result;
}
