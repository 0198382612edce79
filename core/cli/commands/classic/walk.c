#include "cli/commands/classic/walk.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/ui/event_text.h"
#include "system/text.h"

void walk_events(struct walk *walk, int mask)
{
    walk->code = mask;
    walk->modifier = PAPI_ENUM_FIRST;
    walk->component = 0;
    walk->last_component = mask == PAPI_NATIVE_MASK ? PAPI_num_components() - 1 : 0;
}

void walk_natives_of(struct walk *walk, int component)
{
    walk_events(walk, PAPI_NATIVE_MASK);
    walk->component = walk->last_component = component;
}

void walk_unit_masks(struct walk *walk, int native)
{
    walk->code = native;
    walk->modifier = PAPI_NTV_ENUM_UMASKS;
    walk->component = walk->last_component = 0;
}

static bool step_in_component(struct walk *walk)
{
    const bool is_first = walk->modifier == PAPI_ENUM_FIRST;
    const int result = is_first ? PAPI_enum_cmp_event(&walk->code, walk->modifier, walk->component)
                                : PAPI_enum_event(&walk->code, walk->modifier);
    if (result == PAPI_ENOEVNT ||
        (result != PAPI_OK && is_first && classic_component(walk->component)->disabled))
        return false;
    classic_require(result);
    if (is_first)
        walk->modifier = PAPI_ENUM_EVENTS;
    return true;
}

bool walk_step(struct walk *walk)
{
    while (!step_in_component(walk)) {
        if (walk->component >= walk->last_component)
            return false;
        walk->component++;
        walk->code = PAPI_NATIVE_MASK;
        walk->modifier = PAPI_ENUM_FIRST;
    }
    return true;
}

/* Only the listed spelling of a native, which names its PMU, has unit masks to walk. */
static bool find_listed(const char *name, int *found)
{
    struct span wanted = span_of(name);
    span_skip(&wanted, "perf_event:::");
    struct walk native;
    for (walk_natives_of(&native, CPU_COMPONENT); walk_step(&native);) {
        char listed[PAPI_MAX_STR_LEN] = "";
        PAPI_event_code_to_name(native.code, listed);
        const char *pmu_end = strstr(listed, "::");
        if (span_is(wanted, listed) || (pmu_end && span_is(wanted, pmu_end + 2))) {
            *found = native.code;
            return true;
        }
    }
    return false;
}

void walk_describe(struct walk *walk)
{
    classic_require(PAPI_get_event_info(walk->code, &walk->info));
}

void walk_to(struct walk *walk, const char *name)
{
    walk->modifier = PAPI_ENUM_EVENTS;
    const int result = PAPI_event_name_to_code(name, &walk->code);
    const bool may_be_listed = result != PAPI_OK || IS_NATIVE(walk->code);
    if (!may_be_listed || !find_listed(name, &walk->code))
        classic_require(PAPI_event_name_to_code(name, &walk->code));
    walk_describe(walk);
}

bool walk_next(struct walk *walk)
{
    if (!walk_step(walk))
        return false;
    walk_describe(walk);
    return true;
}

const char *event_derivation(const PAPI_event_info_t *info)
{
    return info->derived[0] ? info->derived : "NOT_DERIVED";
}

bool event_is_derived(const PAPI_event_info_t *info)
{
    return strcmp(event_derivation(info), "NOT_DERIVED") != 0;
}

/* The result holds until the next call. */
static const char *name_of_generic(const char *name)
{
    static char spelling[PAPI_MAX_STR_LEN];
    snprintf(spelling, sizeof spelling, "perf::%.100s", name);
    for (char *letter = spelling + strlen("perf::"); *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    int code;
    return PAPI_event_name_to_code(spelling, &code) == PAPI_OK ? spelling : name;
}

/* On a hybrid CPU, the PMU tells the kind of core. A table may add to its name, as arm_n2_r0p3. */
static bool is_only_core_pmu(const char *pmu, size_t length)
{
    const papillon_machine_t *machine = preamble_machine();
    const char *model = machine->cpu_model;
    return !strchr(machine->pmu, ',') && strncmp(pmu, model, length) == 0 &&
           (model[length] == '\0' || model[length] == '_');
}

const char *native_shown_name(const char *name)
{
    if (!strpbrk(name, ":/"))
        return name_of_generic(name);
    const char *pmu_end = strstr(name, "::");
    return pmu_end && is_only_core_pmu(name, (size_t)(pmu_end - name)) ? pmu_end + 2 : name;
}

const char *event_shown_name(const PAPI_event_info_t *info)
{
    return IS_NATIVE((int)info->event_code) ? native_shown_name(info->symbol) : info->symbol;
}

const char *event_unit_mask(const PAPI_event_info_t *info)
{
    const char *pmu_end = strstr(info->symbol, "::");
    const char *mask = strchr(pmu_end ? pmu_end + 2 : info->symbol, ':');
    return mask ? mask : info->symbol;
}

void event_print_description(const PAPI_event_info_t *info)
{
    printf(info->note[0] ? "%s (%s)\n" : "%s%s\n", info->long_descr, info->note);
}

int set_with(char *const *names, int count)
{
    int set = PAPI_NULL;
    classic_require(PAPI_create_eventset(&set));
    for (int i = 0; i < count; i++)
        classic_require(PAPI_add_named_event(set, names[i]));
    return set;
}

bool set_has_room_for(int set, int code)
{
    int result = PAPI_add_event(set, code);
    const bool needs_mask = result == PAPI_EATTR && IS_NATIVE(code);
    while (needs_mask && result != PAPI_OK &&
           PAPI_enum_event(&code, PAPI_NTV_ENUM_UMASKS) == PAPI_OK)
        result = PAPI_add_event(set, code);
    if (result == PAPI_OK)
        classic_require(PAPI_remove_event(set, code));
    return result == PAPI_OK;
}
