#include "sources/perf/names/modifiers.h"

enum effect {
    CHOOSES_LEVELS,
    CHOOSES_SIDE,
    CHOOSES_CPU,
    PINS,
    CHANGES_NO_COUNT,
    CHANGES_CODE /* so only libpfm4 can apply it, to its own events */
};

static const struct modifier {
    const char *names;
    uint64_t most; /* with 1 it is a switch, which needs no value */
    enum effect effect;
    uint32_t bits;
} known[] = {
    {"u", 1, CHOOSES_LEVELS, PAPI_DOM_USER},
    {"k", 1, CHOOSES_LEVELS, PAPI_DOM_KERNEL},
    {"h hv", 1, CHOOSES_LEVELS, PAPI_DOM_SUPERVISOR},
    {"uk ku", 1, CHOOSES_LEVELS, PAPI_DOM_USER | PAPI_DOM_KERNEL},
    {"uh hu", 1, CHOOSES_LEVELS, PAPI_DOM_USER | PAPI_DOM_SUPERVISOR},
    {"kh hk", 1, CHOOSES_LEVELS, PAPI_DOM_KERNEL | PAPI_DOM_SUPERVISOR},
    {"ukh uhk kuh khu huk hku", 1, CHOOSES_LEVELS, EVERY_LEVEL},
    {"mh", 1, CHOOSES_SIDE, SIDE_HOST},
    /* libpfm4 takes g on AMD's events, and then drops it. */
    {"mg g", 1, CHOOSES_SIDE, SIDE_GUESTS},
    {"cpu", INT32_MAX, CHOOSES_CPU, 0},
    {"pinned", 1, PINS, 0},
    {"period freq", UINT64_MAX, CHANGES_NO_COUNT, 0},
    {"precise", 3, CHANGES_NO_COUNT, 0},
    /* A counter that another program takes is reported as lost, so none needs the PMU to itself. */
    {"excl hw_smpl", 1, CHANGES_NO_COUNT, 0},
    {"e i t intx intxcp", 1, CHANGES_CODE, 0},
    {"c ldlat fe_thres", UINT64_MAX, CHANGES_CODE, 0},
};

static const struct modifier *modifier_of(struct span item)
{
    const struct span key = span_cut(&item, '=');
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (span_is_one_of(key, known[i].names))
            return &known[i];
    return NULL;
}

bool modifiers_are_known(struct span modifiers)
{
    while (modifiers.length)
        if (!modifier_of(span_cut(&modifiers, ':')))
            return false;
    return true;
}

bool modifier_is_for_kernel(struct span item)
{
    const struct modifier *modifier = modifier_of(item);
    return modifier && modifier->effect != CHANGES_CODE;
}

static int read_value(const char *name, const struct modifier *modifier, struct span item,
                      uint64_t *value)
{
    const struct span key = span_cut(&item, '=');
    if (modifier->most == 1) {
        *value = !item.start || span_is_one_of(item, "1 0x1 y t");
        if (*value || span_is_one_of(item, "0 0x0 n f"))
            return PAPI_OK;
        return FAIL(PAPI_EATTR, "In %.200s, the modifier %.*s is a switch. Give it 0 or 1.", name,
                    SPAN_ARGUMENTS(key));
    }
    if (!item.start || !span_to_number(item, 0, value))
        return FAIL(PAPI_EATTR, "In %.200s, the modifier %.*s needs a number, as in %.*s=1.", name,
                    SPAN_ARGUMENTS(key), SPAN_ARGUMENTS(key));
    if (*value > modifier->most)
        return FAIL(PAPI_EATTR, "In %.200s, the modifier %.*s is above its limit of %llu.", name,
                    SPAN_ARGUMENTS(key), (unsigned long long)modifier->most);
    return PAPI_OK;
}

/* What a name's switches of one kind have said. */
struct choice {
    uint32_t on, off;
};

static void choose(struct choice *choice, uint32_t bits, bool is_on)
{
    *(is_on ? &choice->on : &choice->off) |= bits;
}

/* Switching one of a pair off leaves the other: "k=0" alone is user mode, and "u=0" kernel mode. */
static uint32_t chosen(struct choice choice, uint32_t usual, uint32_t other)
{
    if (choice.on || !choice.off)
        return choice.on;
    return choice.off & usual ? other & ~choice.off : usual;
}

static int apply_choices(const char *name, struct choice levels, struct choice sides,
                         struct spec *spec)
{
    if ((levels.on & levels.off) || (sides.on & sides.off))
        return FAIL(PAPI_EATTR, "%.200s switches a modifier both on and off. Name it once.", name);
    spec->levels = chosen(levels, PAPI_DOM_USER, PAPI_DOM_KERNEL);
    if (levels.off && !spec->levels)
        return FAIL(PAPI_EATTR, "%.200s counts in neither user nor kernel mode. Add :u or :k.",
                    name);
    spec->sides = (uint8_t)chosen(sides, SIDE_HOST, SIDE_GUESTS);
    if (sides.off && !spec->sides)
        return FAIL(PAPI_EATTR,
                    "%.200s counts neither the host nor its guests. Leave out mg and mh.", name);
    return PAPI_OK;
}

int modifiers_apply(const char *name, struct span modifiers, struct spec *spec)
{
    struct choice levels = {0}, sides = {0};
    while (modifiers.length) {
        const struct span item = span_cut(&modifiers, ':');
        const struct modifier *modifier = modifier_of(item);
        if (!modifier)
            return FAIL(PAPI_EATTR,
                        "%.200s has the modifier \"%.*s\", which does not apply. The usual ones "
                        "are u (user mode), k (kernel mode) and cpu=N.",
                        name, SPAN_ARGUMENTS(item));
        uint64_t value;
        TRY(read_value(name, modifier, item, &value));
        if (modifier->effect == CHOOSES_LEVELS)
            choose(&levels, modifier->bits, value);
        else if (modifier->effect == CHOOSES_SIDE)
            choose(&sides, modifier->bits, value);
        else if (modifier->effect == CHOOSES_CPU)
            spec->cpu = (int32_t)value;
        else if (modifier->effect == PINS)
            spec->is_pinned = (uint8_t)value;
        else if (modifier->effect == CHANGES_CODE && value)
            return FAIL(PAPI_EATTR,
                        "%.200s has the modifier \"%.*s\", which sets a field of a CPU's own event "
                        "code. Put it on one of libpfm4's names for this CPU, or write that field "
                        "as a term, as in cpu/event=0x3c,cmask=1/.",
                        name, SPAN_ARGUMENTS(item));
    }
    return apply_choices(name, levels, sides, spec);
}

int modifiers_settle_sides(const char *name, struct spec *spec)
{
    const bool is_core = spec->family == FAMILY_CORE;
    if (!is_core && (spec->sides == SIDE_GUESTS || (spec->sides == SIDE_HOST && spec->system_wide)))
        return FAIL(PAPI_EATTR,
                    "%.200s cannot be counted: only the cores' own counters tell the host from its "
                    "guests. Leave out mg and mh.",
                    name);
    if (!is_core || spec->sides == SIDE_HOST)
        spec->sides = 0;
    return PAPI_OK;
}

int modifiers_refuse_load_latency(const char *name)
{
    return FAIL(PAPI_ENOSUPP,
                "%.200s cannot be counted: the CPU measures the latency of loads (ldlat) only "
                "while it samples them with PEBS, so the count would be 0. Sample them with `perf "
                "mem`, or count the loads that miss each cache.",
                name);
}
