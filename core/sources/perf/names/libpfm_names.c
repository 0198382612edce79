/* Encodes libpfm4's names, and sees to it that each counts what it says. */
#include <stdio.h>
#include <string.h>

#include "sources/perf/cpus/identity.h"
#include "sources/perf/names/core_kinds.h"
#include "sources/perf/names/corrections.h"
#include "sources/perf/names/foreign.h"
#include "sources/perf/names/libpfm.h"
#include "sources/perf/names/libpfm_calls.h"
#include "sources/perf/names/modifiers.h"
#include "system/own_io.h"

/* Leaves the unit masks, and those modifiers that are set and that choose what is counted. */
static void drop_idle_modifiers(char *full_name)
{
    char *end = strstr(full_name, "::");
    end = end ? strchr(end + 2, ':') : NULL;
    if (!end)
        return;
    for (struct span rest = span_of(end + 1); rest.start;) {
        const struct span item = span_cut(&rest, ':');
        struct span value = item;
        const struct span key = span_cut(&value, '=');
        if (value.start &&
            (span_is_one_of(value, "0 0x0") || span_is_one_of(key, "u k h hv mg mh")))
            continue;
        *end++ = ':';
        end = (char *)memmove(end, item.start, item.length) + item.length;
    }
    *end = '\0';
}

static int refuse_missing_pmu(const char *name)
{
    return FAIL(PAPI_ENOEVNT,
                "%.200s cannot be counted: the kernel does not offer its PMU. Load that PMU's "
                "driver; a virtual machine has no such PMU.",
                name);
}

static int explain(const char *name, int error)
{
    switch (error) {
    case PFM_ERR_NOTFOUND:
    case PFM_ERR_INVAL:
        return SOURCE_UNKNOWN_NAME;
    case PFM_ERR_NOMEM:
        return FAIL_NO_MEMORY();
    case PFM_ERR_NOTSUPP:
        return refuse_missing_pmu(name);
    default:
        return FAIL(PAPI_EATTR,
                    "%.200s has a wrong or missing unit mask or modifier (libpfm4: %s). `papi "
                    "list --all` shows the unit masks; the usual modifiers are u and k.",
                    name, pfm_strerror(error));
    }
}

/* A name in two parts: what libpfm4 encodes, and the modifiers that we apply to any event. */
struct split_name {
    char event[PAPI_HUGE_STR_LEN];
    char modifiers[PAPI_HUGE_STR_LEN];
};

static void append_item(char list[PAPI_HUGE_STR_LEN], struct span item)
{
    const size_t used = strlen(list);
    snprintf(list + used, PAPI_HUGE_STR_LEN - used, "%s%.*s", used ? ":" : "",
             SPAN_ARGUMENTS(item));
}

/* A dot separates as a colon does. No unit mask has the name of one of these modifiers. */
static void split(const char *name, struct split_name *parts)
{
    const char *pmu_end = strstr(name, "::");
    const char *rest = pmu_end ? pmu_end + 2 : name;
    rest += strcspn(rest, ":.");
    parts->event[0] = parts->modifiers[0] = '\0';
    append_item(parts->event, (struct span){name, (size_t)(rest - name)});
    while (*rest) {
        const struct span item = {rest + 1, strcspn(rest + 1, ":.")};
        append_item(modifier_is_for_kernel(item) ? parts->modifiers : parts->event, item);
        rest = item.start + item.length;
    }
}

/* What libpfm4 makes of a name. */
struct encoded {
    struct spec spec;
    char *full_name; /* with its PMU and every unit mask, from malloc */
    const char *description;
    pfm_pmu_info_t pmu;
};

/* Returns libpfm4's result. */
static int encode(const char *name, struct encoded *encoded)
{
    struct perf_event_attr attr = {.size = sizeof attr};
    pfm_perf_encode_arg_t argument = {
        .attr = &attr, .fstr = &encoded->full_name, .size = sizeof argument};
    pfm_event_info_t info = {.size = sizeof info};
    encoded->full_name = NULL;
    struct own_io_span reads;
    own_io_begin_span(&reads);
    int result = pfm_get_os_event_encoding(name, PFM_PLM3, PFM_OS_PERF_EVENT_EXT, &argument);
    own_io_end_span(&reads);
    if (result == PFM_SUCCESS)
        result = encoded->full_name ? pfm_get_event_info(argument.idx, PFM_OS_NONE, &info)
                                    : PFM_ERR_NOMEM;
    if (result != PFM_SUCCESS)
        return result;
    drop_idle_modifiers(encoded->full_name);
    encoded->spec = (struct spec){.type = attr.type,
                                  .config = attr.config,
                                  .config1 = attr.config1,
                                  .config2 = attr.config2,
                                  .cpu = ANY_CPU};
    encoded->description = info.desc;
    libpfm_has_pmu((int)info.pmu, &encoded->pmu);
    return PFM_SUCCESS;
}

/* Where the CPU lacks one of these bits, the kernel drops it and counts as if it were not set. */
static int check_core_modifiers(const char *name, const char *full_name)
{
    static const struct {
        const char *modifier, *term, *feature;
    } bits[] = {{":t=1", "any", "count both threads of a core"},
                {":intx=1", "in_tx", "run transactions (TSX)"},
                {":intxcp=1", "in_tx_cp", "run transactions (TSX)"}};
    if (strstr(full_name, ":ldlat=") || strstr(full_name, "_RETIRED:LOAD_LATENCY"))
        return modifiers_refuse_load_latency(name);
    for (size_t i = 0; i < sizeof bits / sizeof *bits; i++)
        if (strstr(full_name, bits[i].modifier) && sysfs_cores_lack_term(bits[i].term))
            return FAIL(PAPI_EATTR,
                        "%.200s cannot be counted: it has the modifier %s, and the kernel says "
                        "that this CPU cannot %s. Use an event without that modifier.",
                        name, bits[i].modifier + 1, bits[i].feature);
    return PAPI_OK;
}

/* Turns libpfm4's encoding into one that counts what the name says, or refuses it. */
static int finish(const char *name, const char *modifiers, struct encoded *encoded)
{
    const pfm_pmu_info_t *pmu = &encoded->pmu;
    /* An uncore event that fell back on the core PMU would count something else there. */
    if (pmu->type == PFM_PMU_TYPE_UNCORE && encoded->spec.type < PERF_TYPE_MAX)
        return refuse_missing_pmu(name);
    if (pmu->type == PFM_PMU_TYPE_CORE)
        TRY(check_core_modifiers(name, encoded->full_name));
    TRY(corrections_apply(name, encoded->full_name, &encoded->spec));
    TRY(modifiers_apply(name, span_of(modifiers), &encoded->spec));
    if (pmu->type != PFM_PMU_TYPE_OS_GENERIC)
        foreign_check_pmu(pmu->name, pmu->type == PFM_PMU_TYPE_CORE,
                          pmu->is_present ? PMU_DETECTED : PMU_INACTIVE);
    return PAPI_OK;
}

static int add_sibling(struct parsed_event *event, struct spec spec, uint32_t type)
{
    struct spec *sibling = parsed_event_add_sibling(event);
    if (!sibling)
        return FAIL_NO_MEMORY();
    *sibling = spec;
    sibling->type = type;
    return PAPI_OK;
}

static int add_every_kind(struct parsed_event *event, const struct core_pmus *pmus)
{
    event->spec.type = pmus->each[0].type;
    for (uint32_t kind = 1; kind < pmus->count; kind++)
        TRY(add_sibling(event, event->spec, pmus->each[kind].type));
    return PAPI_OK;
}

/* Adds the event of the same name from that PMU of libpfm4, if it has one. */
static int add_namesake(const char *name, const char *modifiers, struct span pmu,
                        const struct core_pmus *pmus, struct parsed_event *event)
{
    char namesake[PAPI_HUGE_STR_LEN];
    snprintf(namesake, sizeof namesake, "%.*s%s", SPAN_ARGUMENTS(pmu),
             strstr(event->canonical_stem, "::"));
    struct encoded other;
    int result = PAPI_OK;
    if (libpfm_succeeds(encode(namesake, &other))) {
        const int kind = core_kinds_of_libpfm(other.pmu.name, other.spec.type, pmus);
        if (kind >= 0 && pmus->each[kind].type != event->spec.type &&
            (result = finish(name, modifiers, &other)) == PAPI_OK)
            result = add_sibling(event, other.spec, pmus->each[kind].type);
    }
    free(other.full_name);
    return result;
}

static int add_namesakes(const char *name, const char *modifiers, const struct core_pmus *pmus,
                         struct parsed_event *event)
{
    for (struct span rest = span_of(cpu_identity_table()); rest.length;)
        TRY(add_namesake(name, modifiers, span_cut(&rest, ' '), pmus, event));
    return PAPI_OK;
}

static void drop_pmu(char *full_name)
{
    const char *bare = strstr(full_name, "::") + 2;
    memmove(full_name, bare, strlen(bare) + 1);
}

/* On a hybrid CPU, a name with its PMU counts that kind of core, and one without counts all. */
static int spread_over_kinds(const char *name, const char *modifiers, const char *pmu,
                             struct parsed_event *event)
{
    struct core_pmus pmus;
    TRY(sysfs_core_pmus(&pmus));
    const bool is_architectural = strcmp(pmu, "ix86arch") == 0;
    const int kind =
        is_architectural ? KIND_UNKNOWN : core_kinds_of_libpfm(pmu, event->spec.type, &pmus);
    if (kind == KIND_ABSENT && pmus.count)
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: it is an event of %s, and the kernel sees no core "
                    "of that kind. Turn them on in the firmware, or use another event.",
                    name, pmu);
    if (pmus.count < 2)
        return PAPI_OK;
    if (kind >= 0) {
        event->spec.type = pmus.each[kind].type;
        event->names_its_pmu = strstr(name, "::");
        if (event->names_its_pmu)
            return PAPI_OK;
    }
    if (core_kinds_share(pmu, event->spec.config, &pmus))
        TRY(add_every_kind(event, &pmus));
    else if (kind >= 0)
        TRY(add_namesakes(name, modifiers, &pmus, event));
    if (kind >= 0 && event->sibling_count)
        drop_pmu(event->canonical_stem);
    else if (kind >= 0)
        event->name_on_one_kind = event->canonical_stem;
    return PAPI_OK;
}

int libpfm_parse(const char *name, struct parsed_event *event)
{
    /* libpfm4 would stop at a blank, and ignore the modifiers after it. */
    if (strpbrk(name, " \t\n") || !libpfm_start())
        return SOURCE_UNKNOWN_NAME;
    struct split_name parts;
    split(name, &parts);
    struct encoded encoded;
    const int result = encode(parts.event, &encoded);
    event->canonical_stem = encoded.full_name;
    if (result != PFM_SUCCESS)
        return explain(name, result);
    TRY(finish(name, parts.modifiers, &encoded));
    event->spec = encoded.spec;
    event->description = encoded.description;
    return encoded.pmu.type == PFM_PMU_TYPE_CORE
               ? spread_over_kinds(name, parts.modifiers, encoded.pmu.name, event)
               : PAPI_OK;
}
