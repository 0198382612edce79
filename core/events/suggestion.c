#include "events/suggestion.h"

#include <string.h>

#include "events/presets.h"
#include "events/user_events.h"
#include "sources/registry.h"
#include "system/error.h"

enum { LONGEST_COMPARED = PAPI_MAX_STR_LEN };

struct search {
    struct span typed;
    size_t distance; /* that a name must beat */
    char nearest[PAPI_2MAX_STR_LEN];
};

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

/* Insertions, deletions and replacements. The right span is shorter than LONGEST_COMPARED. */
static size_t edit_distance(struct span left, struct span right)
{
    size_t row[LONGEST_COMPARED];
    for (size_t j = 0; j <= right.length; j++)
        row[j] = j;
    for (size_t i = 1; i <= left.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right.length; j++) {
            const bool differs = text_lower(left.start[i - 1]) != text_lower(right.start[j - 1]);
            const size_t best = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[right.length];
}

static struct span without_pmu(const char *name)
{
    const char *separator = strstr(name, "::");
    return span_of(separator ? separator + strspn(separator, ":") : name);
}

static void consider(struct search *search, const char *name, struct span compared)
{
    if (compared.length >= search->typed.length + search->distance)
        return;
    const size_t distance = edit_distance(compared, search->typed);
    if (distance < search->distance) {
        search->distance = distance;
        text_copy(search->nearest, sizeof search->nearest, name);
    }
}

static int consider_listed(const struct listed_event *event, void *search)
{
    consider(search, event->name, without_pmu(event->name));
    return PAPI_OK;
}

static void find_nearest(struct search *search, int named_component)
{
    const struct preset *preset;
    for (int code = PAPI_PRESET_MASK; (preset = preset_by_code(code)); code++) {
        struct span name = span_of(preset->name);
        consider(search, preset->name, name);
        span_skip(&name, "PAPI_");
        consider(search, preset->name, name);
    }
    for (int code = PAPILLON_SLOTS; (preset = preset_by_code(code)); code++)
        consider(search, preset->name, span_of(preset->name));
    for (const struct user_event *user = user_events_latest(); user; user = user->earlier)
        if (IS_USER_DEFINED(user->code))
            consider(search, user->name, span_of(user->name));
    error_mute();
    for (int component = 0; component < COMPONENT_COUNT; component++)
        if (component == named_component || !component_source(component)->is_slow_to_list)
            component_list(component, consider_listed, search);
    error_unmute();
}

int suggestion_for_unknown(const char *name)
{
    const struct source *absent = sources_absent_owner(name);
    if (absent)
        return FAIL(PAPI_ENOEVNT, "%.200s %s.", name, absent->absence);

    struct span modifiers = without_pmu(name);
    struct search search = {.typed = span_cut(&modifiers, ':')};
    int code;
    if (modifiers.start && preset_code_of(search.typed, &code))
        return FAIL(PAPI_ENOEVNT,
                    "%.200s: a preset takes no modifier. Choose its modes with PAPI_set_domain.",
                    name);

    if (modifiers.start && user_events_by_name(search.typed))
        return FAIL(PAPI_ENOEVNT,
                    "%.200s: a user-defined event takes no modifier. Put it on the base events.",
                    name);

    const char *bare;
    const int component = component_named(component_prefix_of(name, &bare));
    /* Outside the CPU's component, a colon is a part of the name. */
    if (component > CPU_COMPONENT)
        search.typed = span_of(bare);
    search.distance = 2 + search.typed.length / 4;
    if (search.typed.length < LONGEST_COMPARED)
        find_nearest(&search, component);
    if (!search.nearest[0])
        return FAIL(PAPI_ENOEVNT,
                    "No event is named \"%.200s\" on this machine. `papi list` shows the names.",
                    name);
    return FAIL(PAPI_ENOEVNT, "No event is named \"%.200s\" on this machine. Did you mean %s?",
                name, search.nearest);
}
