#include "events/enumeration.h"

#include "events/events.h"
#include "events/presets.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"

/* Every loop ends this way, so it is no failure to report. */
enum { END_OF_LIST = PAPI_ENOEVNT };

static int refuse_modifier(int modifier, const char *events)
{
    return FAIL(PAPI_EINVAL,
                "Modifier %d does not apply to %s. Begin with PAPI_ENUM_FIRST, and go on with "
                "PAPI_ENUM_EVENTS.",
                modifier, events);
}

static bool suits(int code, int modifier, struct scope scope)
{
    switch (modifier) {
    case PAPI_ENUM_EVENTS:
    case PAPI_PRESET_ENUM_CPU:
        return true;
    case PAPI_PRESET_ENUM_AVAIL:
    case PAPI_PRESET_ENUM_CPU_AVAIL:
        return event_is_available(code, scope);
    default:
        return IS_PRESET(code) && (preset_by_code(code)->classes & 1U << modifier);
    }
}

static int step_preset(int *code, int modifier, struct scope scope)
{
    if (modifier < 0 || modifier > PAPI_PRESET_ENUM_CPU_AVAIL)
        return refuse_modifier(modifier, "presets");
    if (modifier == PAPI_ENUM_FIRST) {
        *code = PAPI_PRESET_MASK;
        return PAPI_OK;
    }
    if (modifier == PAPI_PRESET_ENUM_FIRST_COMP) /* the presets of components beside the CPU's */
        return END_OF_LIST;
    for (int next = *code + 1; preset_by_code(next); next++) {
        if (suits(next, modifier, scope)) {
            *code = next;
            return PAPI_OK;
        }
    }
    return END_OF_LIST;
}

static int step_native(int *code, int modifier, int component)
{
    const bool by_unit_mask = modifier == PAPI_NTV_ENUM_UMASKS;
    if (modifier != PAPI_ENUM_FIRST && modifier != PAPI_ENUM_EVENTS && !by_unit_mask)
        return refuse_modifier(modifier, "native events");
    if (modifier == PAPI_ENUM_FIRST)
        TRY(component_load(component));

    library_lock();
    const struct native *current = modifier == PAPI_ENUM_FIRST ? NULL : natives_by_code(*code);
    const struct native *next;
    const int result = natives_first_listed(current ? current->event.component : component, &next);
    if (modifier != PAPI_ENUM_FIRST)
        next = !current ? NULL : by_unit_mask ? current->next_unit_mask : current->next_event;
    if (result == PAPI_OK && next)
        *code = next->code;
    library_unlock();
    return result == PAPI_OK && !next ? END_OF_LIST : result;
}

static bool is_user_event(int code)
{
    library_lock();
    const bool found = user_events_by_code(code) != NULL;
    library_unlock();
    return found;
}

/* They belong to no class, so the modifiers of classes find none. */
static int step_user_event(int *code, int modifier, struct scope scope)
{
    if (modifier < 0 || modifier > PAPI_PRESET_ENUM_CPU_AVAIL)
        return refuse_modifier(modifier, "user-defined events");
    const bool is_first = modifier == PAPI_ENUM_FIRST;
    for (int next = is_first ? PAPI_UE_MASK : *code + 1; is_user_event(next); next++) {
        if (is_first || suits(next, modifier, scope)) {
            *code = next;
            return PAPI_OK;
        }
    }
    return END_OF_LIST;
}

static int step(int *code, int modifier, int component, struct scope scope)
{
    /* Only the CPU has presets. */
    if (IS_PRESET(*code) && component != CPU_COMPONENT)
        return END_OF_LIST;
    if (IS_PRESET(*code))
        return step_preset(code, modifier, scope);
    if (IS_NATIVE(*code))
        return step_native(code, modifier, component);
    if (IS_USER_DEFINED(*code))
        return step_user_event(code, modifier, scope);
    return FAIL(PAPI_EINVAL,
                "0x%08x is no event. Begin at PAPI_PRESET_MASK, PAPI_NATIVE_MASK or PAPI_UE_MASK.",
                (unsigned)*code);
}

int enumeration_step(int *code, int modifier, int component, struct scope scope)
{
    const unsigned mark = error_shortage_mark();
    int next = *code;
    const int result = error_unless_shortage(mark, step(&next, modifier, component, scope));
    if (result == PAPI_OK)
        *code = next;
    return result;
}

struct list {
    int *codes;
    int room;
    int count;
    struct scope scope;
};

static void append_if_available(struct list *list, int code)
{
    if (!event_is_available(code, list->scope))
        return;
    if (list->count < list->room)
        list->codes[list->count] = code;
    list->count++;
}

/* The code is the mask of a kind of event. */
static void append_kind(struct list *list, int code, int component)
{
    for (int modifier = PAPI_ENUM_FIRST; step(&code, modifier, component, list->scope) == PAPI_OK;
         modifier = PAPI_ENUM_EVENTS) {
        append_if_available(list, code);
        int mask = code;
        while (IS_NATIVE(code) && step_native(&mask, PAPI_NTV_ENUM_UMASKS, component) == PAPI_OK)
            append_if_available(list, mask);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the list writes to them. */
int enumeration_list_available(int *codes, int room, struct scope scope)
{
    const unsigned mark = error_shortage_mark();
    struct list list = {.codes = codes, .room = room, .scope = scope};
    append_kind(&list, PAPI_PRESET_MASK, CPU_COMPONENT);
    append_kind(&list, PAPI_UE_MASK, CPU_COMPONENT);
    /* A component that cannot work has no events, which is no failure of this call. */
    error_mute();
    for (int component = 0; component < COMPONENT_COUNT; component++)
        append_kind(&list, PAPI_NATIVE_MASK, component);
    error_unmute();
    return error_unless_shortage(mark, list.count);
}
