#include "sources/perf/names/breakpoint.h"

#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>

#include "sources/perf/names/modifiers.h"

/* Returns 0 if the word is no kind of access. */
static uint16_t access_of(struct span word)
{
    if (span_is_one_of(word, "rw wr"))
        return HW_BREAKPOINT_RW;
    if (span_is(word, "r"))
        return HW_BREAKPOINT_R;
    if (span_is(word, "w"))
        return HW_BREAKPOINT_W;
    return span_is(word, "x") ? HW_BREAKPOINT_X : 0;
}

static uint64_t default_length(const struct spec *spec)
{
#if defined(__x86_64__)
    if (spec->access == HW_BREAKPOINT_X)
        return sizeof(long);
#endif
    return spec->config1 % 4 == 0 ? 4 : spec->config1 % 2 == 0 ? 2 : 1;
}

int breakpoint_parse(const char *name, struct parsed_event *event)
{
    struct span rest = span_of(name);
    if (!span_skip(&rest, "mem:"))
        return SOURCE_UNKNOWN_NAME;
    struct spec *spec = &event->spec;
    spec->type = PERF_TYPE_BREAKPOINT;
    event->description = "Accesses to an address, counted by a hardware breakpoint";

    struct span length = span_cut(&rest, ':');
    const struct span address = span_cut(&length, '/');
    if (!span_to_number(address, 0, &spec->config1) ||
        (length.start && !span_to_number(length, 0, &spec->config2)))
        return FAIL(PAPI_ENOEVNT,
                    "%.200s is not a breakpoint. Write mem:ADDRESS[/LENGTH][:r, w, rw or x], as "
                    "in mem:0x601040/8:w.",
                    name);

    struct span after_access = rest;
    spec->access = access_of(span_cut(&after_access, ':'));
    if (spec->access)
        rest = after_access;
    else
        spec->access = HW_BREAKPOINT_RW;
    if (!length.start)
        spec->config2 = default_length(spec);
    return modifiers_apply(name, rest, spec);
}
