#include "cli/metrics/descriptor.h"

#include <string.h>

#include "cli/support/basics.h"
#include "system/text.h"

static const char *const scopes[] = {"thread", "process", "host", NULL};
static const int scope_codes[] = {PAPILLON_SCOPE_THREAD, PAPILLON_SCOPE_PROCESS,
                                  PAPILLON_SCOPE_HOST};
/* For false and for true. */
static const char *const quantities[] = {"total", "level", NULL};
static const char *const numbers[] = {"integer", "real", NULL};
static const char *const accuracies[] = {"exact", "estimated", NULL};

const char *count_label_name(enum count_label label)
{
    static const char *const names[] = {"measured", "estimated", "scaled", "simulated", "modelled"};
    return names[label];
}

enum count_label count_label_weaker(enum count_label one, enum count_label other)
{
    return one > other ? one : other;
}

enum count_label count_label_of_event(int code)
{
    const int kind = papillon_event_kind(code);
    return kind == PAPILLON_KIND_SIMULATED  ? COUNT_SIMULATED
           : kind == PAPILLON_KIND_MODELLED ? COUNT_MODELLED
                                            : COUNT_MEASURED;
}

void descriptor_of_plain_count(papillon_event_t *event, const char *name)
{
    *event = (papillon_event_t){.scope = PAPILLON_SCOPE_THREAD};
    text_copy(event->name, sizeof event->name, name);
}

void descriptor_look_up(papillon_event_t *event, const char *name)
{
    error_mute();
    const int result = papillon_describe_event(name, event, sizeof *event);
    error_unmute();
    if (result != PAPI_OK)
        descriptor_of_plain_count(event, name);
}

double descriptor_number_in(const papillon_event_t *event, long long value)
{
    double real;
    memcpy(&real, &value, sizeof real);
    return event->is_real ? real : (double)value;
}

bool descriptor_is_clock(const papillon_event_t *event)
{
    return strcmp(event->unit, "ns") == 0;
}

enum count_label descriptor_label(const papillon_event_t *event, enum count_label label)
{
    return count_label_weaker(label, event->is_estimate ? COUNT_ESTIMATED : COUNT_MEASURED);
}

static int scope_position(const papillon_event_t *event)
{
    int position = 0;
    while (scopes[position + 1] && scope_codes[position] != event->scope)
        position++;
    return position;
}

const char *descriptor_scope_name(const papillon_event_t *event)
{
    return scopes[scope_position(event)];
}

const char *descriptor_number_name(const papillon_event_t *event)
{
    return numbers[event->is_real != 0];
}

const char *descriptor_quantity_name(const papillon_event_t *event)
{
    return quantities[event->is_level != 0];
}

const char *descriptor_accuracy_name(const papillon_event_t *event, enum count_label label)
{
    return accuracies[event->is_estimate || (label != COUNT_MEASURED && label != COUNT_SIMULATED)];
}

bool descriptor_is_in(const json_t *definition)
{
    return json_object_get(definition, "canonical_name");
}

/* An event's definition in a file. A key that it lacks changes nothing. */
struct definition {
    const char *name;
    const json_t *keys;
};

static bool read_text(struct definition definition, const char *key, char *text, size_t size)
{
    const json_t *value = json_object_get(definition.keys, key);
    if (!value || json_is_null(value))
        return true;
    if (!json_is_string(value) || json_string_length(value) >= size)
        return REFUSE("the \"%s\" of %s is not a text of less than %zu bytes", key, definition.name,
                      size);
    text_copy(text, size, json_string_value(value));
    return true;
}

static bool read_word(struct definition definition, const char *key, const char *const *words,
                      int *position)
{
    const json_t *value = json_object_get(definition.keys, key);
    if (!value)
        return true;
    const char *word = json_is_string(value) ? json_string_value(value) : "";
    for (*position = 0; words[*position]; ++*position)
        if (strcmp(word, words[*position]) == 0)
            return true;
    return REFUSE("%s has the unknown %s \"%s\"", definition.name, key, word);
}

bool descriptor_read(papillon_event_t *event, const char *name, const json_t *keys)
{
    const struct definition definition = {name, keys};
    /* Files without descriptors have a component too, and must open whatever it holds. */
    const char *component = json_string_value(json_object_get(keys, "component"));
    if (component)
        text_copy(event->component, sizeof event->component, component);
    int scope = scope_position(event);
    if (!read_text(definition, "canonical_name", event->name, sizeof event->name) ||
        !read_text(definition, "unit", event->unit, sizeof event->unit) ||
        !read_word(definition, "scope", scopes, &scope) ||
        !read_word(definition, "quantity", quantities, &event->is_level) ||
        !read_word(definition, "number", numbers, &event->is_real) ||
        !read_word(definition, "accuracy", accuracies, &event->is_estimate))
        return false;
    event->scope = scope_codes[scope];
    return true;
}
