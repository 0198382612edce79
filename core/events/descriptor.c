#include "events/descriptor.h"

#include <string.h>

#include "events/presets.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"

/* These two presets mean on every CPU what the generic events do. */
static const char *canonical_name_of(const struct definition *definition)
{
    int code;
    if (definition->user)
        return definition->name;
    if (!preset_code_of(span_of(definition->name), &code))
        return definition->term_count ? definition->terms[0].native->event.canonical_name
                                      : definition->name;
    return code == PAPI_TOT_INS   ? "instructions"
           : code == PAPI_TOT_CYC ? "cycles"
                                  : definition->name;
}

static struct descriptor of_native(const struct source_event *native)
{
    return (struct descriptor){.name = native->canonical_name,
                               .unit = native->units,
                               .component = native->component,
                               .scope = native->scope,
                               .is_level = native->is_level,
                               .is_real = native->is_real,
                               .is_estimate = native->is_estimate};
}

/* An event of several terms has the widest scope among them, and is a level if one of them is. */
struct descriptor descriptor_of(const struct definition *definition)
{
    struct descriptor descriptor = of_native(&definition->terms[0].native->event);
    descriptor.name = canonical_name_of(definition);
    if (definition->formula) {
        descriptor.unit = "";
        descriptor.is_real = false;
    }
    for (uint32_t i = 1; i < definition->term_count; i++) {
        const struct source_event *term = &definition->terms[i].native->event;
        descriptor.scope = term->scope > descriptor.scope ? term->scope : descriptor.scope;
        descriptor.is_level |= term->is_level;
        descriptor.is_estimate |= term->is_estimate;
    }
    return descriptor;
}

static void publish(struct descriptor descriptor, papillon_event_t *event)
{
    memset(event, 0, sizeof *event);
    text_copy(event->name, sizeof event->name, descriptor.name);
    text_copy(event->component, sizeof event->component,
              component_source(descriptor.component)->name);
    text_copy(event->unit, sizeof event->unit, descriptor.unit);
    event->scope = descriptor.scope;
    event->is_level = descriptor.is_level;
    event->is_real = descriptor.is_real;
    event->is_estimate = descriptor.is_estimate;
}

/* For an event that has no terms to ask. */
static struct descriptor of_plain_count(const struct definition *definition)
{
    return (struct descriptor){.name = canonical_name_of(definition),
                               .unit = "",
                               .component = CPU_COMPONENT,
                               .scope = PAPILLON_SCOPE_THREAD};
}

static int describe_code(int code, struct descriptor *descriptor)
{
    struct definition definition = {0};
    if (IS_NATIVE(code)) {
        TRY(event_define(code, &definition));
        *descriptor = descriptor_of(&definition);
        return PAPI_OK;
    }
    /* Every CPU's presets are plain counts, and finding their terms would start libpfm4. */
    if (IS_PRESET(code) && !user_events_by_code(code) && !cpu_source()->own_presets) {
        definition.name = preset_by_code(code)->name;
        *descriptor = of_plain_count(&definition);
        return PAPI_OK;
    }
    const unsigned mark = error_shortage_mark();
    error_mute();
    const bool is_defined = event_define(code, &definition) == PAPI_OK;
    error_unmute();
    *descriptor = is_defined ? descriptor_of(&definition) : of_plain_count(&definition);
    return error_unless_shortage(mark, PAPI_OK);
}

static int describe_absent(const struct source *source, const char *name, papillon_event_t *event)
{
    struct source_event native;
    const int result = source->find(source, name, &native);
    if (result != PAPI_OK)
        return result;
    native.component = component_of(source);
    publish(of_native(&native), event);
    source_event_free(&native);
    return PAPI_OK;
}

static int describe_name(const char *name, papillon_event_t *event)
{
    const struct source *absent = sources_absent_owner(name);
    const int result = absent ? describe_absent(absent, name, event) : SOURCE_UNKNOWN_NAME;
    if (result != SOURCE_UNKNOWN_NAME)
        return result;
    int code;
    struct descriptor descriptor;
    TRY(event_code_of(name, &code));
    TRY(describe_code(code, &descriptor));
    publish(descriptor, event);
    return PAPI_OK;
}

/* Under the lock throughout, since without an initialisation any thread may shut down meanwhile. */
int descriptor_by_name(const char *name, papillon_event_t *event)
{
    library_lock();
    const int result = describe_name(name, event);
    library_unlock();
    return result;
}

int event_component(int code)
{
    const char *name;
    const char *description;
    TRY(event_identify(code, &name, &description));
    library_lock();
    const struct user_event *user = user_events_by_code(code);
    const struct native *native =
        natives_by_code(user && user->operand_count ? user->operands[0] : code);
    const int component = native ? native->event.component : CPU_COMPONENT;
    library_unlock();
    return component;
}
