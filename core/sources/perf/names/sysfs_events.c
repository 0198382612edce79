/* Events spelt with the terms and aliases that a PMU lists in sysfs. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sources/perf/names/modifiers.h"
#include "sources/perf/names/sysfs.h"
#include "system/files.h"

static const char description[] = "Event that the kernel describes in sysfs";

struct pmu {
    const char *name;
    struct directory formats;
    struct directory aliases;
};

/* Beside each alias lie files such as ALIAS.scale and ALIAS.unit. */
static bool is_alias(const char *file)
{
    const char *extension = strrchr(file, '.');
    return !extension || !span_is_one_of(span_of(extension), ".scale .unit .per-pkg .snapshot");
}

static uint64_t *field_named(struct span name, struct spec *spec)
{
    if (span_is(name, "config"))
        return &spec->config;
    if (span_is(name, "config1"))
        return &spec->config1;
    return span_is(name, "config2") ? &spec->config2 : NULL;
}

/* Spreads the value over the bits of a format such as "config:0-7,32-35". */
static bool deposit(struct span format, uint64_t value, struct spec *spec)
{
    uint64_t *field = field_named(span_cut(&format, ':'), spec);
    while (field && format.length) {
        struct span range = span_cut(&format, ',');
        uint64_t first;
        if (!span_to_number(span_cut(&range, '-'), 10, &first))
            return false;
        uint64_t last = first;
        if ((range.start && !span_to_number(range, 10, &last)) || last > 63)
            return false;
        for (uint64_t bit = first; bit <= last; bit++, value >>= 1)
            *field = (*field & ~(UINT64_C(1) << bit)) | (value & 1) << bit;
    }
    return field && value == 0;
}

static int apply_term(const char *name, const struct pmu *pmu, struct span term, struct spec *spec)
{
    const struct span key = span_trim(span_cut(&term, '='));
    if (span_is(key, "name")) /* only a label in perf's output */
        return PAPI_OK;
    uint64_t value = 1;
    if (term.start && !span_to_number(span_trim(term), 0, &value))
        return FAIL(PAPI_EATTR, "In %.200s, %.*s needs a number, in decimal or after 0x.", name,
                    SPAN_ARGUMENTS(key));

    uint64_t *field = field_named(key, spec);
    if (field) {
        *field = value;
        return PAPI_OK;
    }
    const char *known = directory_find(&pmu->formats, key);
    if (!known)
        return SOURCE_UNKNOWN_NAME;
    if (value && span_is(key, "ldlat"))
        return modifiers_refuse_load_latency(name);
    char format[PAPI_MAX_STR_LEN];
    file_read(format, sizeof format, SYSFS_PMUS "/%s/format/%s", pmu->name, known);
    if (!deposit(span_of(format), value, spec))
        return FAIL(PAPI_EATTR, "In %.200s, the value of %s does not fit its bits (%s).", name,
                    known, format);
    return PAPI_OK;
}

/* An alias stands for terms. One with the value "?" is for the user to supply. */
static int apply_alias(const char *name, const struct pmu *pmu, const char *alias,
                       struct spec *spec)
{
    char terms[PAPI_2MAX_STR_LEN];
    if (!file_read(terms, sizeof terms, SYSFS_PMUS "/%s/events/%s", pmu->name, alias))
        return SOURCE_UNKNOWN_NAME;
    int result = PAPI_OK;
    for (struct span rest = span_of(terms); rest.length && result == PAPI_OK;) {
        const struct span term = span_cut(&rest, ',');
        struct span value = term;
        const struct span key = span_cut(&value, '=');
        char supplied[PAPI_MIN_STR_LEN];
        snprintf(supplied, sizeof supplied, "%.*s=", SPAN_ARGUMENTS(key));
        if (!span_is(value, "?") || !strcasestr(name, supplied))
            result = apply_term(name, pmu, term, spec);
    }
    return result;
}

static int apply_terms(const char *name, const struct pmu *pmu, struct span terms,
                       struct spec *spec, struct unit *unit)
{
    int result = PAPI_OK;
    while (terms.start && result == PAPI_OK) {
        struct span term = span_trim(span_cut(&terms, ','));
        const char *alias = directory_find(&pmu->aliases, term);
        if (alias && is_alias(alias)) {
            result = apply_alias(name, pmu, alias, spec);
            if (result == PAPI_OK)
                result = sysfs_unit_of(name, pmu->name, alias, unit);
            continue;
        }
        result = apply_term(name, pmu, term, spec);
        const struct span key = span_cut(&term, '=');
        if (result == SOURCE_UNKNOWN_NAME && term.start)
            return FAIL(PAPI_EATTR, "In %.200s, %.*s is no term. See " SYSFS_PMUS "/%s/format.",
                        name, SPAN_ARGUMENTS(key), pmu->name);
    }
    return result;
}

static int encode(const char *name, const char *pmu_name, struct span terms, struct span modifiers,
                  struct spec *spec, struct unit *unit)
{
    *spec = (struct spec){.type = (uint32_t)file_read_integer(-1, SYSFS_PMUS "/%s/type", pmu_name),
                          .cpu = ANY_CPU};
    struct pmu pmu = {.name = pmu_name};
    int result = directory_list(&pmu.formats, SYSFS_PMUS "/%s/format", pmu_name);
    if (result == PAPI_OK)
        result = directory_list(&pmu.aliases, SYSFS_PMUS "/%s/events", pmu_name);
    if (result == PAPI_OK)
        result = apply_terms(name, &pmu, terms, spec, unit);
    directory_free(&pmu.formats);
    directory_free(&pmu.aliases);
    return result == PAPI_OK ? modifiers_apply(name, modifiers, spec) : result;
}

/* Encodes the event on one more PMU. */
static int add_pmu(const char *name, const char *pmu, struct span terms, struct span modifiers,
                   struct parsed_event *event)
{
    if (!event->description) {
        event->description = description;
        return encode(name, pmu, terms, modifiers, &event->spec, &event->unit);
    }
    struct spec *sibling = parsed_event_add_sibling(event);
    if (!sibling)
        return FAIL_NO_MEMORY();
    struct unit unit = {0};
    const int result = encode(name, pmu, terms, modifiers, sibling, &unit);
    if (result == PAPI_OK && unit.scale != event->unit.scale)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s has another scale on %s than on its other PMUs, so it has no sum. Name "
                    "one PMU, as %s/%.*s/.",
                    name, pmu, pmu, SPAN_ARGUMENTS(terms));
    return result;
}

/* A unit with several boxes has a PMU for each: uncore_imc_0 and uncore_imc_1 are uncore_imc. */
static struct span without_box_number(const char *pmu)
{
    const char *last = strrchr(pmu, '_');
    uint64_t number;
    return last && span_to_number(span_of(last + 1), 10, &number)
               ? (struct span){pmu, (size_t)(last - pmu)}
               : span_of(pmu);
}

static bool is_box_of(const char *pmu, struct span whole)
{
    const struct span stem = without_box_number(pmu);
    char text[NAME_MAX + 1];
    snprintf(text, sizeof text, "%.*s", SPAN_ARGUMENTS(stem));
    return span_is(whole, text);
}

/* Without a PMU, that is the bare alias. */
static int name_canonically(struct span pmu, struct span terms, struct parsed_event *event)
{
    const char *slash = pmu.length ? "/" : "";
    if (asprintf(&event->canonical_stem, "%.*s%s%.*s%s", SPAN_ARGUMENTS(pmu), slash,
                 SPAN_ARGUMENTS(terms), slash) < 0) {
        event->canonical_stem = NULL;
        return FAIL_NO_MEMORY();
    }
    char *kept = event->canonical_stem;
    for (const char *letter = kept; *letter; letter++)
        if (*letter != ' ')
            *kept++ = text_lower(*letter);
    *kept = '\0';
    return PAPI_OK;
}

int sysfs_parse(const char *name, struct parsed_event *event)
{
    struct span rest = span_of(name);
    const struct span pmu_name = span_cut(&rest, '/');
    if (!rest.start)
        return SOURCE_UNKNOWN_NAME;
    const struct span terms = span_cut(&rest, '/');
    if (!rest.start)
        return FAIL(PAPI_ENOEVNT, "%.200s lacks its closing slash. Write PMU/TERMS/.", name);
    span_skip(&rest, ":");

    struct directory all;
    int result = directory_list(&all, SYSFS_PMUS);
    const char *exact = directory_find(&all, pmu_name);
    for (size_t i = 0; i < all.count && result == PAPI_OK; i++) {
        const char *pmu = directory_entry(&all, i);
        if (exact ? pmu == exact : is_box_of(pmu, pmu_name))
            result = add_pmu(name, pmu, terms, rest, event);
    }
    event->names_its_pmu = true;
    if (result == PAPI_OK && !event->description)
        result = FAIL(PAPI_ENOEVNT,
                      "%.200s cannot be counted: this machine has no PMU named \"%.*s\". Its PMUs "
                      "are listed in " SYSFS_PMUS ".",
                      name, SPAN_ARGUMENTS(pmu_name));
    directory_free(&all);
    return result == PAPI_OK ? name_canonically(pmu_name, terms, event) : result;
}

static bool are_of_one_kind(const char *left, const char *right)
{
    return is_box_of(left, without_box_number(right)) ||
           (sysfs_is_core_pmu(left) && sysfs_is_core_pmu(right));
}

int sysfs_parse_bare(const char *name, struct parsed_event *event)
{
    struct span modifiers = span_of(name);
    const struct span alias = span_cut(&modifiers, ':');
    struct directory all;
    int result = directory_list(&all, SYSFS_PMUS);
    const char *owner = NULL;
    for (size_t i = 0; i < all.count && result == PAPI_OK; i++) {
        const char *pmu = directory_entry(&all, i);
        struct directory aliases;
        result = directory_list(&aliases, SYSFS_PMUS "/%s/events", pmu);
        if (directory_find(&aliases, alias)) {
            if (owner && !are_of_one_kind(owner, pmu))
                result = FAIL(PAPI_ENOEVNT, "Both %s and %s have %.200s. Write PMU/%.*s/.", owner,
                              pmu, name, SPAN_ARGUMENTS(alias));
            else
                result = add_pmu(name, pmu, alias, modifiers, event);
            owner = pmu;
        }
        directory_free(&aliases);
    }
    if (result == PAPI_OK && owner)
        result = name_canonically(!event->sibling_count      ? span_of(owner)
                                  : sysfs_is_core_pmu(owner) ? span_of("")
                                                             : without_box_number(owner),
                                  alias, event);
    directory_free(&all);
    return result == PAPI_OK && !owner ? SOURCE_UNKNOWN_NAME : result;
}

int sysfs_list(event_visitor *visit, void *context)
{
    struct directory all;
    int result = directory_list(&all, SYSFS_PMUS);
    for (size_t i = 0; i < all.count && result == PAPI_OK; i++) {
        const char *pmu = directory_entry(&all, i);
        struct directory aliases;
        result = directory_list(&aliases, SYSFS_PMUS "/%s/events", pmu);
        const bool is_core = sysfs_is_core_pmu(pmu);
        for (size_t j = 0; j < aliases.count && result == PAPI_OK; j++) {
            char name[PAPI_HUGE_STR_LEN];
            snprintf(name, sizeof name, "%s/%s/", pmu, directory_entry(&aliases, j));
            if (is_alias(directory_entry(&aliases, j)))
                result = visit(&(struct listed_event){name, description, false, is_core}, context);
        }
        directory_free(&aliases);
    }
    directory_free(&all);
    return result;
}
