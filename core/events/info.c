#include "events/info.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/events.h"
#include "events/presets.h"
#include "system/error.h"

/* DERIVED_SUB is the first term less all the others. */
static const char *derivation_of(const struct definition *definition)
{
    bool adds = true;
    bool subtracts = true;
    for (uint32_t i = 0; i < definition->term_count; i++) {
        adds = adds && definition->terms[i].weight == 1;
        subtracts = subtracts && definition->terms[i].weight == (i == 0 ? 1 : -1);
    }
    if (adds)
        return definition->term_count == 1 ? "NOT_DERIVED" : "DERIVED_ADD";
    return subtracts ? "DERIVED_SUB" : "DERIVED_POSTFIX";
}

static void write_postfix(const struct definition *definition, char *text, size_t size)
{
    size_t used = 0;
    for (uint32_t i = 0; i < definition->term_count && used < size; i++) {
        const int32_t weight = definition->terms[i].weight;
        char factor[16] = "";
        if (abs(weight) != 1)
            snprintf(factor, sizeof factor, "%d|*|", abs(weight));
        const char *operation = weight < 0 ? "-|" : "+|";
        used += (size_t)snprintf(text + used, size - used, "N%u|%s%s", i, factor,
                                 i == 0 ? "" : operation);
    }
}

static void describe_terms(const struct definition *definition, PAPI_event_info_t *info)
{
    info->count = definition->term_count;
    for (uint32_t i = 0; i < definition->term_count; i++) {
        info->code[i] = (unsigned)definition->terms[i].native->code;
        text_copy(info->name[i], sizeof info->name[i], definition->terms[i].native->name);
    }
    text_copy(info->derived, sizeof info->derived, derivation_of(definition));
    if (strcmp(info->derived, "DERIVED_POSTFIX") == 0)
        write_postfix(definition, info->postfix, sizeof info->postfix);
}

/* In the description, so that a program which knows nothing of kinds shows the label too. */
static void label_if_simulated(char *description, size_t size, int kind)
{
    if (kind != PAPILLON_KIND_SIMULATED && kind != PAPILLON_KIND_MODELLED)
        return;
    const char *label = kind == PAPILLON_KIND_MODELLED ? " (modelled)" : " (simulated exactly)";
    const size_t kept = strnlen(description, size - strlen(label) - 1);
    text_copy(description + kept, size - kept, label);
}

int info_fill(int code, struct scope scope, PAPI_event_info_t *info)
{
    const char *name;
    const char *description;
    const int result = event_identify(code, &name, &description);
    if (result != PAPI_OK)
        return result;

    memset(info, 0, sizeof *info);
    info->event_code = (unsigned)code;
    text_copy(info->symbol, sizeof info->symbol, name);
    text_copy(info->short_descr, sizeof info->short_descr, description);
    text_copy(info->long_descr, sizeof info->long_descr, description);
    if (IS_PRESET(code))
        info->event_type = preset_by_code(code)->classes;

    struct definition definition;
    error_mute();
    const bool defined = event_define(code, &definition) == PAPI_OK;
    error_unmute();
    text_copy(info->note, sizeof info->note, definition.note);
    if (defined && definition.terms[0].native->event.units)
        text_copy(info->units, sizeof info->units, definition.terms[0].native->event.units);
    if (defined) {
        label_if_simulated(info->short_descr, sizeof info->short_descr, event_kind(&definition));
        label_if_simulated(info->long_descr, sizeof info->long_descr, event_kind(&definition));
    }
    /* Programs take a nonzero count to mean that the event is available. */
    if (defined && event_is_available(code, scope))
        describe_terms(&definition, info);
    return PAPI_OK;
}
