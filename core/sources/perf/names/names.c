#include "sources/perf/names/names.h"

#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "sources/perf/names/breakpoint.h"
#include "sources/perf/names/canonical.h"
#include "sources/perf/names/generic.h"
#include "sources/perf/names/libpfm.h"
#include "sources/perf/names/parts.h"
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
        free(event->siblings);
        free(event->canonical_stem);
        *event = (struct parsed_event){.spec.cpu = ANY_CPU};
        result = parsers[i](name, event);
    }
    return result;
}

static int check_modes(const char *name, const struct spec *spec)
{
    if (generic_is_kernel_only(spec) && spec->levels && !(spec->levels & PAPI_DOM_KERNEL))
        return FAIL(PAPI_EINVAL_DOM,
                    "%.200s happens only in kernel mode, so it would always read 0. Leave out the "
                    "modifier, or use :k.",
                    name);
    return PAPI_OK;
}

static int kind_of(const struct spec *spec)
{
    if (spec->family == FAMILY_CORE)
        return PAPILLON_KIND_HARDWARE;
    if (spec->family == FAMILY_SOFTWARE)
        return PAPILLON_KIND_SOFTWARE;
    return spec->type == PERF_TYPE_BREAKPOINT ? PAPILLON_KIND_BREAKPOINT : PAPILLON_KIND_OTHER;
}

int names_find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    struct parsed_event parsed = {0};
    struct source_event found = {0};
    const unsigned mark = error_shortage_mark();
    int result = parse(name, &parsed);
    if (result == PAPI_OK)
        result = check_modes(name, &parsed.spec);
    if (result == PAPI_OK)
        result = parts_make(name, &parsed, &found);
    if (result == PAPI_OK) {
        const struct spec *first = &((const struct encoding *)found.encoding)->spec;
        found.kind = kind_of(first);
        found.scope = first->system_wide ? PAPILLON_SCOPE_HOST : PAPILLON_SCOPE_THREAD;
        if (!(found.canonical_name = canonical_name(&parsed, first)))
            result = FAIL_NO_MEMORY();
    }
    free(parsed.siblings);
    free(parsed.canonical_stem);
    result = error_unless_shortage(mark, result);
    if (result != PAPI_OK) {
        source_event_free(&found);
        return result;
    }

    found.description = parsed.description;
    found.scale = parsed.unit.scale;
    const char *units = generic_units(&parsed.spec);
    text_copy(found.units, sizeof found.units, units ? units : parsed.unit.name);
    *event = found;
    return PAPI_OK;
}

int names_list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    const unsigned mark = error_shortage_mark();
    int result = generic_list(visit, context);
    if (result == PAPI_OK)
        result = libpfm_list(visit, context);
    return error_unless_shortage(mark, result == PAPI_OK ? sysfs_list(visit, context) : result);
}
