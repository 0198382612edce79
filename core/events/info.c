#include "events/info.h"

#include <string.h>

#include "events/derivation.h"
#include "events/descriptor.h"
#include "events/events.h"
#include "events/foreign.h"
#include "events/presets.h"
#include "system/error.h"
#include "system/lock.h"

static void describe_terms(const struct definition *definition, PAPI_event_info_t *info)
{
    info->count = definition->term_count;
    for (uint32_t i = 0; i < definition->term_count; i++) {
        info->code[i] = (unsigned)definition->terms[i].native->code;
        text_copy(info->name[i], sizeof info->name[i], definition->terms[i].native->name);
    }
    derivation_describe(definition, info);
}

/* One description stands in for the other. */
static void describe_as_user_did(const struct user_event *user, PAPI_event_info_t *info)
{
    const char *brief = user->texts[ROW_SHORT_DESCRIPTION];
    const char *full = user->texts[ROW_LONG_DESCRIPTION];
    if (!*brief && !*full)
        return;
    text_copy(info->short_descr, sizeof info->short_descr, *brief ? brief : full);
    text_copy(info->long_descr, sizeof info->long_descr, *full ? full : brief);
}

/* Returns NULL for an event that is measured as its name says. */
static const char *label_of(int code, const struct definition *definition)
{
    const int kind = event_kind(definition);
    if (kind == PAPILLON_KIND_SIMULATED || kind == PAPILLON_KIND_MODELLED)
        return kind == PAPILLON_KIND_MODELLED ? " (modelled)" : " (simulated exactly)";
    return event_is_foreign(code, definition) ? " (another CPU's code)" : NULL;
}

/* In the description, so that a program which knows nothing of kinds shows the label too. */
static void append_label(char *description, size_t size, const char *label)
{
    if (!label)
        return;
    const size_t kept = strnlen(description, size - strlen(label) - 1);
    text_copy(description + kept, size - kept, label);
}

static void describe_values(const struct definition *definition, PAPI_event_info_t *info)
{
    const struct descriptor descriptor = descriptor_of(definition);
    text_copy(info->units, sizeof info->units, descriptor.unit);
    if (descriptor.is_level || !event_adds_up(definition))
        info->value_type = PAPI_VALUETYPE_ABSOLUTE;
    info->timescope = descriptor.is_level ? PAPI_TIMESCOPE_POINT : PAPI_TIMESCOPE_SINCE_START;
    info->data_type = descriptor.is_real ? PAPI_DATATYPE_FP64 : PAPI_DATATYPE_INT64;
}

int info_fill(int code, struct scope scope, PAPI_event_info_t *info)
{
    const char *name;
    const char *description;
    library_lock();
    int result = natives_renew(code);
    library_unlock();
    if (result == PAPI_OK)
        result = event_identify(code, &name, &description);
    if (result != PAPI_OK)
        return result;

    memset(info, 0, sizeof *info);
    info->event_code = (unsigned)code;
    text_copy(info->symbol, sizeof info->symbol, name);
    text_copy(info->short_descr, sizeof info->short_descr, description);
    text_copy(info->long_descr, sizeof info->long_descr, description);
    if (IS_PRESET(code))
        info->event_type = preset_by_code(code)->classes;

    const unsigned mark = error_shortage_mark();
    struct definition definition;
    error_mute();
    const bool defined = event_define(code, &definition) == PAPI_OK;
    error_unmute();
    text_copy(info->note, sizeof info->note, definition.note);
    if (!*definition.note)
        preset_note(&definition.rows, info->note, sizeof info->note);
    if (definition.user)
        describe_as_user_did(definition.user, info);
    info->component_index = event_component(code);
    if (defined) {
        describe_values(&definition, info);
        const char *label = label_of(code, &definition);
        append_label(info->short_descr, sizeof info->short_descr, label);
        append_label(info->long_descr, sizeof info->long_descr, label);
    }
    /* Programs take a nonzero count to mean that the event is available. */
    if (defined && event_is_available(code, scope))
        describe_terms(&definition, info);
    return error_unless_shortage(mark, PAPI_OK);
}
