#include "sources/perf/names/canonical.h"

#include <inttypes.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <stdio.h>

#include "sources/perf/names/generic.h"

static const char *stem_of(const struct parsed_event *event, char room[PAPI_MIN_STR_LEN])
{
    const struct spec *spec = &event->spec;
    if (generic_name(spec, room))
        return room;
    if (event->canonical_stem)
        return event->canonical_stem;
    if (spec->type == PERF_TYPE_BREAKPOINT)
        snprintf(room, PAPI_MIN_STR_LEN, "mem:0x%" PRIx64 "/%" PRIu64 ":%s%s%s", spec->config1,
                 spec->config2, spec->access & HW_BREAKPOINT_R ? "r" : "",
                 spec->access & HW_BREAKPOINT_W ? "w" : "",
                 spec->access & HW_BREAKPOINT_X ? "x" : "");
    else
        snprintf(room, PAPI_MIN_STR_LEN, "r%" PRIx64, spec->config);
    return room;
}

char *canonical_name(const struct parsed_event *event, const struct spec *first)
{
    const struct spec *spec = &event->spec;
    /* A clock runs in every mode, whatever its modifiers say, and an uncore counter has to. */
    const bool has_modes = spec->levels && spec->levels != PAPI_DOM_USER && !generic_units(spec) &&
                           !generic_is_kernel_only(spec) &&
                           !(first->system_wide && first->levels == EVERY_LEVEL);
    const uint32_t levels = has_modes ? spec->levels : 0;
    char cpu[sizeof ":cpu=-2147483648"] = "";
    if (spec->cpu != ANY_CPU)
        snprintf(cpu, sizeof cpu, ":cpu=%" PRId32, spec->cpu);
    const char *sides = first->sides == 0 ? "" : first->sides & SIDE_HOST ? ":mg:mh" : ":mg";
    char room[PAPI_MIN_STR_LEN];
    char *name;
    return asprintf(&name, "%s%s%s%s%s%s%s", stem_of(event, room), levels ? ":" : "",
                    levels & PAPI_DOM_USER ? "u" : "", levels & PAPI_DOM_KERNEL ? "k" : "",
                    levels & PAPI_DOM_SUPERVISOR ? "h" : "", sides, cpu) < 0
               ? NULL
               : name;
}
