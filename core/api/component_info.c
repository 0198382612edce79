#include "api/component_info.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "api/library.h"
#include "events/enumeration.h"
#include "events/events.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/text.h"
#include "system/wakeup.h"

struct description {
    PAPI_component_info_t info;
    char pmus[PAPI_PMU_MAX - 1][PAPI_MIN_STR_LEN]; /* a NULL ends the list of them */
};

enum knowledge { KNOWS_NOTHING, KNOWS_CONSTANTS, KNOWS_ALL };

/* Programs keep the pointer, so members change only where their value does. */
static struct description known[COMPONENT_COUNT];
static _Atomic enum knowledge knowledge[COMPONENT_COUNT];

void component_info_forget(void)
{
    for (int component = 0; component < COMPONENT_COUNT; component++)
        knowledge[component] = KNOWS_NOTHING;
}

const struct life_part component_info_life = {.shut_down = component_info_forget};

/* The structure holds zeros. */
static void describe_constants(int component, PAPI_component_info_t *info)
{
    const struct source *source = component_source(component);
    text_copy(info->name, sizeof info->name, source->name);
    text_copy(info->short_name, sizeof info->short_name, source->name);
    text_copy(info->version, sizeof info->version, PAPILLON_VERSION);
    struct utsname kernel;
    if (uname(&kernel) == 0)
        text_copy(info->kernel_version, sizeof info->kernel_version, kernel.release);
    info->CmpIdx = component;
    info->num_mpx_cntrs = MAX_COUNTERS;
    info->default_domain = PAPI_DOM_USER;
    info->available_domains = PAPI_DOM_USER | PAPI_DOM_KERNEL;
    info->default_granularity = PAPI_GRN_THR;
    info->hardware_intr_sig = WAKEUP_SIGNAL;
    info->hardware_intr = source->has_periods;
    info->fast_real_timer = 1;
    /* The kernel asks for the right to trace, and programs then also stop their target. */
    info->attach_must_ptrace = 1;
    source->introduce(source, info);
}

/* The failure that was recorded last is the reason. */
static void disable_if_failed(PAPI_component_info_t *info, int result)
{
    if (result == PAPI_OK)
        return;
    info->disabled = result;
    info->num_cntrs = 0;
    text_copy(info->disabled_reason, sizeof info->disabled_reason, error_sentence());
}

static void note_pmu(struct description *description, const char *event)
{
    const char *end = strstr(event, "::");
    if (!end || end[2] == ':')
        return;
    const struct span pmu = {event, (size_t)(end - event)};
    for (int i = 0; i < PAPI_PMU_MAX - 1; i++) {
        if (!description->pmus[i][0])
            snprintf(description->pmus[i], PAPI_MIN_STR_LEN, "%.*s", SPAN_ARGUMENTS(pmu));
        if (span_is(pmu, description->pmus[i]))
            return;
    }
}

static const struct scope plain_scope = {.domain = PAPI_DOM_USER, .granularity = PAPI_GRN_THR};

static int count_natives(struct description *description)
{
    const int component = description->info.CmpIdx;
    int code = PAPI_NATIVE_MASK;
    int result = enumeration_step(&code, PAPI_ENUM_FIRST, component, plain_scope);
    for (; result == PAPI_OK;
         result = enumeration_step(&code, PAPI_ENUM_EVENTS, component, plain_scope)) {
        const char *name;
        const char *text;
        TRY(event_identify(code, &name, &text));
        note_pmu(description, name);
        description->info.num_native_events++;
    }
    return result == PAPI_ENOEVNT ? PAPI_OK : result;
}

static void describe_cpu(PAPI_component_info_t *info)
{
    papillon_machine_t machine = {.counters = 0};
    /* It records why user-space reads do not work, which is no failure of this call. */
    error_mute();
    cpu_source()->describe_cpu(&machine);
    error_unmute();
    info->num_cntrs = machine.counters;
    info->fast_counter_read = machine.user_reads != 0;

    int code = PAPI_PRESET_MASK;
    info->num_preset_events = event_is_available(code, plain_scope);
    while (enumeration_step(&code, PAPI_PRESET_ENUM_AVAIL, CPU_COMPONENT, plain_scope) == PAPI_OK)
        info->num_preset_events++;
}

/* Any other component works if it can list its events, and the first of them counts. */
static int try_component(int component, bool *has_list)
{
    const struct native *first;
    *has_list = false;
    TRY(component_load(component));
    library_lock();
    const int result = natives_first_listed(component, &first);
    library_unlock();
    *has_list = result == PAPI_OK;
    if (!*has_list || !first || component_source(component)->count_changes)
        return result;
    return event_check(first->code, plain_scope);
}

static int describe_counting(struct description *description)
{
    PAPI_component_info_t *info = &description->info;
    const unsigned mark = error_shortage_mark();
    bool has_list = true;
    info->initialized = 1;
    if (info->CmpIdx == CPU_COMPONENT) {
        describe_cpu(info);
    } else {
        struct error_state earlier;
        error_set_aside(&earlier);
        disable_if_failed(info, try_component(info->CmpIdx, &has_list));
        error_restore(&earlier);
    }
    TRY(error_unless_shortage(mark, PAPI_OK));
    return has_list ? error_unless_shortage(mark, count_natives(description)) : PAPI_OK;
}

static int describe(int component, bool counts, struct description *found)
{
    describe_constants(component, &found->info);
    struct error_state earlier;
    error_set_aside(&earlier);
    disable_if_failed(&found->info, component_require_enabled(component));
    error_restore(&earlier);
    if (counts && !found->info.disabled) {
        if (found->info.pmu_names[0])
            text_copy(found->pmus[0], sizeof found->pmus[0], found->info.pmu_names[0]);
        TRY(describe_counting(found));
    }
    for (int i = 0; i < PAPI_PMU_MAX - 1; i++)
        found->info.pmu_names[i] = found->pmus[i][0] ? known[component].pmus[i] : NULL;
    return PAPI_OK;
}

static int learn(int component, enum knowledge wanted)
{
    struct description *found = calloc(1, sizeof *found);
    if (!found)
        return FAIL_NO_MEMORY();
    const int result = describe(component, wanted == KNOWS_ALL, found);
    library_lock();
    if (result == PAPI_OK && knowledge[component] < wanted) {
        known[component] = *found;
        knowledge[component] = wanted;
    }
    library_unlock();
    free(found);
    return result;
}

static int recount_natives(PAPI_component_info_t *info)
{
    const struct native *native;
    int count = 0;
    library_lock();
    const int result = natives_first_listed(info->CmpIdx, &native);
    for (; result == PAPI_OK && native; native = native->next_event)
        count++;
    if (result == PAPI_OK && info->num_native_events != count)
        info->num_native_events = count;
    library_unlock();
    return result;
}

const PAPI_component_info_t *PAPI_get_component_info(int component)
{
    if (check_component(component) != PAPI_OK)
        return NULL;
    const bool counts = library_levels() != PAPI_NOT_INITED;
    const enum knowledge wanted = counts ? KNOWS_ALL : KNOWS_CONSTANTS;
    if (knowledge[component] < wanted && learn(component, wanted) != PAPI_OK)
        return NULL;

    PAPI_component_info_t *info = &known[component].info;
    if (counts && component_source(component)->count_changes && !info->disabled)
        return recount_natives(info) == PAPI_OK ? info : NULL;
    if (!counts || component != CPU_COMPONENT)
        return info;
    const struct scope defaults = library_defaults();
    library_lock();
    if (info->default_domain != defaults.domain)
        info->default_domain = defaults.domain;
    if (info->default_granularity != defaults.granularity)
        info->default_granularity = defaults.granularity;
    library_unlock();
    return info;
}
