#include "sources/aliases/topdown.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sources/perf/names/sysfs.h"
#include "sources/perf/perf_source.h"
#include "system/files.h"

/* The CPU measures half of level 2. The other half is what that leaves of level 1. */
static const struct share {
    const char *name;
    const char *whole;
    const char *less;
    const char *description;
} shares[] = {
    {"RETIRING", "retiring", NULL, "Issue slots that did useful work"},
    {"BAD_SPEC", "bad-spec", NULL, "Issue slots lost to wrong speculation"},
    {"FE_BOUND", "fe-bound", NULL, "Issue slots that the front end left empty"},
    {"BE_BOUND", "be-bound", NULL, "Issue slots that the back end could not take"},
    {"HEAVY_OPS", "heavy-ops", NULL, "Useful slots of instructions with several operations"},
    {"BR_MISPREDICT", "br-mispredict", NULL, "Issue slots lost to mispredicted branches"},
    {"FETCH_LAT", "fetch-lat", NULL, "Issue slots left empty while fetching stood still"},
    {"MEM_BOUND", "mem-bound", NULL, "Issue slots that waited for loads and stores"},
    {"LIGHT_OPS", "retiring", "heavy-ops", "Useful slots of instructions with one operation"},
    {"MACHINE_CLEARS", "bad-spec", "br-mispredict", "Issue slots lost when the pipeline restarted"},
    {"FETCH_BAND", "fe-bound", "fetch-lat", "Issue slots left empty while fetching was too slow"},
    {"CORE_BOUND", "be-bound", "mem-bound", "Issue slots that waited for execution units"},
};

enum { SHARE_COUNT = sizeof shares / sizeof *shares };
enum { PART_SLOTS, PART_WHOLE, PART_LESS };

#define NO_REGISTER                                                                                \
    "the kernel offers no top-down register, which only Intel's large cores from Ice Lake on "     \
    "have. `papi stat -g topdown` works on more CPUs"

/* Each part is rounded to 1/255 of the slots, so a difference can fall below 0. */
static double percent(int64_t part, int64_t slots)
{
    return slots <= 0 ? NAN : part < 0 ? 0 : 100 * (double)part / (double)slots;
}

static double percent_of_whole(const int64_t *parts)
{
    return percent(parts[PART_WHOLE], parts[PART_SLOTS]);
}

static double percent_of_rest(const int64_t *parts)
{
    return percent(parts[PART_WHOLE] - parts[PART_LESS], parts[PART_SLOTS]);
}

static const struct combination of_whole = {.evaluate = percent_of_whole};
static const struct combination of_rest = {.evaluate = percent_of_rest};

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->description, sizeof info->description,
              "Shares of the pipeline's issue slots on Intel CPUs, through perf_event");
    info->num_cntrs = SHARE_COUNT;
    info->available_granularities = PAPI_GRN_THR;
}

static bool has_alias(const char *pmu, const char *prefix, const char *alias)
{
    char terms[PAPI_MAX_STR_LEN];
    return file_read(terms, sizeof terms, SYSFS_PMUS "/%s/events/%s%s", pmu, prefix, alias);
}

/* The PMU that has the register, or NULL. */
static const char *find_pmu(void)
{
    return has_alias("cpu", "", "slots")        ? "cpu"
           : has_alias("cpu_core", "", "slots") ? "cpu_core"
                                                : NULL;
}

static bool is_offered(const char *pmu, const struct share *share)
{
    return has_alias(pmu, "topdown-", share->less ? share->less : share->whole);
}

static int find_slots(const char *pmu, const char *alias, struct source_event *event)
{
    char name[PAPI_MIN_STR_LEN];
    snprintf(name, sizeof name, "%s/topdown-%s/", pmu, alias);
    const int result = perf_source.find(&perf_source, name, event);
    if (result != PAPI_OK || (event->has_leader && event->part_count == PART_WHOLE + 1))
        return result;
    source_event_free(event);
    return FAIL(PAPI_ENOEVNT, "%s is no share of the slots: " NO_REGISTER ".", name);
}

static int append_less(const char *pmu, const char *alias, struct source_event *event)
{
    struct source_event less;
    TRY(find_slots(pmu, alias, &less));
    struct encoding *parts = realloc(event->encoding, (PART_LESS + 1) * sizeof *parts);
    if (parts) {
        parts[event->part_count++] = ((const struct encoding *)less.encoding)[PART_WHOLE];
        event->encoding = parts;
    }
    source_event_free(&less);
    return parts ? PAPI_OK : FAIL_NO_MEMORY();
}

static void spell(char name[PAPI_MIN_STR_LEN], const struct share *share)
{
    snprintf(name, PAPI_MIN_STR_LEN, "%s:::TOPDOWN_%s_PERC", topdown_source.name, share->name);
}

static int find_share(const struct share *share, const char *name, struct source_event *event)
{
    const unsigned mark = error_shortage_mark();
    const char *pmu = find_pmu();
    const bool is_here = pmu && is_offered(pmu, share);
    TRY(error_unless_shortage(mark, PAPI_OK));
    if (!is_here)
        return FAIL(PAPI_ENOEVNT, "%s cannot be counted: %s.", name,
                    pmu ? "this CPU has only level 1. Level 2 begins with Sapphire Rapids"
                        : NO_REGISTER);
    struct source_event found;
    TRY(find_slots(pmu, share->whole, &found));
    int result = share->less ? append_less(pmu, share->less, &found) : PAPI_OK;
    free(found.canonical_name);
    if (!(found.canonical_name = strdup(name)))
        result = FAIL_NO_MEMORY();
    if (result != PAPI_OK) {
        source_event_free(&found);
        return result;
    }
    found.source = &perf_source;
    found.is_real = found.is_estimate = true;
    found.combination = share->less ? &of_rest : &of_whole;
    found.description = share->description;
    text_copy(found.units, sizeof found.units, "%");
    *event = found;
    return PAPI_OK;
}

static int find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    for (const struct share *share = shares; share < shares + SHARE_COUNT; share++) {
        char known[PAPI_MIN_STR_LEN];
        spell(known, share);
        if (text_compare(name, strrchr(known, ':') + 1) == 0)
            return find_share(share, known, event);
    }
    return SOURCE_UNKNOWN_NAME;
}

static int list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    const unsigned mark = error_shortage_mark();
    const char *pmu = find_pmu();
    for (const struct share *share = shares; pmu && share < shares + SHARE_COUNT; share++) {
        char name[PAPI_MIN_STR_LEN];
        spell(name, share);
        if (is_offered(pmu, share))
            TRY(visit(&(struct listed_event){name, share->description, false, true}, context));
    }
    TRY(error_unless_shortage(mark, PAPI_OK));
    return pmu ? PAPI_OK : FAIL(PAPI_ENOSUPP, "It cannot work here: " NO_REGISTER ".");
}

const struct source topdown_source = {
    .name = "topdown", .introduce = introduce, .find = find, .list = list};
