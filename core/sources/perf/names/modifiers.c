/* The modifiers that may follow any event name. */
#include <limits.h>

#include "sources/perf/names/parser.h"

static uint32_t level_of(char letter)
{
    switch (text_lower(letter)) {
    case 'u':
        return PAPI_DOM_USER;
    case 'k':
        return PAPI_DOM_KERNEL;
    case 'h':
        return PAPI_DOM_SUPERVISOR;
    default:
        return 0;
    }
}

static bool apply_one(struct span item, struct spec *spec, uint32_t *named_levels)
{
    const struct span key = span_cut(&item, '=');
    uint64_t value = 1;
    if (item.start && !span_to_number(item, 0, &value))
        return false;
    if (span_is(key, "cpu")) {
        spec->cpu = (int32_t)value;
        return item.start && value <= INT32_MAX;
    }
    for (size_t i = 0; i < key.length; i++) {
        const uint32_t level = level_of(key.start[i]);
        if (!level)
            return false;
        *named_levels |= level;
        spec->levels |= value ? level : 0;
    }
    return key.length > 0 && value <= 1;
}

bool modifiers_apply(struct span modifiers, struct spec *spec, struct span *bad)
{
    uint32_t named_levels = 0;
    for (struct span rest = modifiers; rest.length;) {
        *bad = span_cut(&rest, ':');
        if (!apply_one(*bad, spec, &named_levels))
            return false;
    }
    /* "k=0" alone leaves user mode, and "u=0" kernel mode. */
    if (named_levels && !spec->levels) {
        *bad = modifiers;
        spec->levels =
            !(named_levels & PAPI_DOM_USER) ? PAPI_DOM_USER : PAPI_DOM_KERNEL & ~named_levels;
        return spec->levels != 0;
    }
    return true;
}

int modifiers_require(const char *name, struct span modifiers, struct spec *spec)
{
    struct span bad;
    if (modifiers_apply(modifiers, spec, &bad))
        return PAPI_OK;
    return FAIL(PAPI_EATTR,
                "%.200s has the modifier \"%.*s\", which does not apply. Use u (user mode), "
                "k (kernel mode), h (hypervisor) or cpu=N.",
                name, SPAN_ARGUMENTS(bad));
}
