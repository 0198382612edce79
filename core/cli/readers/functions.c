#include "cli/readers/functions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/id_set.h"
#include "cli/readers/numbers.h"
#include "cli/readers/quantities.h"
#include "cli/support/basics.h"

enum { NEWEST_PROFILE_FORMAT = 1, TOLERABLE_LOST_PERCENT = 1 };

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool is_list_of_functions(const json_t *file)
{
    const char *kind = text_at(file, "kind");
    return kind && strcmp(kind, "profile") == 0;
}

static bool check_layout(const json_t *file)
{
    const json_int_t format = json_integer_value(json_object_get(file, "format"));
    if (format > NEWEST_PROFILE_FORMAT)
        return REFUSE("it is a profile in format %lld, and this papi reads up to format %d; use a "
                      "later version of Papillon",
                      format, NEWEST_PROFILE_FORMAT);
    return (format > 0 && json_is_array(json_object_get(file, "events")) &&
            json_is_array(json_object_get(file, "functions"))) ||
           REFUSE("it is damaged: it lacks \"format\", \"events\" or \"functions\"");
}

static bool take_command(struct origin *origin, const json_t *words)
{
    size_t length;
    FILE *stream = open_memstream(&origin->command, &length);
    if (!stream)
        return REFUSE_NO_MEMORY();
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        fprintf(stream, "%s%s", i ? " " : "", word ? word : "");
    }
    return (fclose(stream) == 0 && origin->command) || REFUSE_NO_MEMORY();
}

static bool take_origin(struct origin *origin, const json_t *file)
{
    const char *host = text_at(file, "host"), *started = text_at(file, "started");
    origin->rank = -1;
    take_index(&origin->rank, json_object_get(file, "rank"));
    take_index(&origin->size, json_object_get(file, "size"));
    return take_command(origin, json_object_get(file, "command")) &&
           copy_text(&origin->host, host ? host : "") &&
           copy_text(&origin->started, started ? started : "");
}

static bool take_census(struct census *census, const json_t *processes)
{
    struct id_set ranks = {0};
    bool has_memory = true;
    census->process_count = json_array_size(processes);
    for (size_t i = 0; has_memory && i < census->process_count; i++) {
        const json_t *process = json_array_get(processes, i);
        int64_t threads = 0, rank;
        take_index(&threads, json_object_get(process, "thread_count"));
        census->thread_count += (size_t)threads;
        if (take_index(&rank, json_object_get(process, "rank")))
            has_memory = id_set_add(&ranks, (uint32_t)rank);
    }
    census->rank_count = id_set_size(&ranks);
    id_set_free(&ranks);
    return has_memory;
}

static bool add_note(struct profile *profile, enum note_kind kind, const char *text)
{
    struct profile_note *note = profile_add_note(profile, kind);
    return note && copy_text(&note->subject, "") && copy_text(&note->text, text);
}

static bool take_notes(struct profile *profile, const json_t *file)
{
    const json_t *warnings = json_object_get(file, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const char *warning = json_string_value(json_array_get(warnings, i));
        if (warning && !add_note(profile, NOTE_UNCOUNTED, warning))
            return false;
    }
    const char *pmu_warning = text_at(file, "pmu_warning");
    if (pmu_warning && !add_note(profile, NOTE_FOREIGN_PMU, pmu_warning))
        return false;

    const json_int_t signal = json_integer_value(json_object_get(file, "signal"));
    const json_int_t status = json_integer_value(json_object_get(file, "exit_status"));
    char ending[PAPI_MIN_STR_LEN];
    snprintf(ending, sizeof ending, "%s%lld", signal ? "signal " : ENDING_BY_STATUS,
             signal ? signal : status);
    return (!signal && !status) || add_note(profile, NOTE_ENDED_EARLY, ending);
}

static bool take_event(struct profile *profile, const json_t *definition)
{
    const char *name = text_at(definition, "name"), *cause = text_at(definition, "cause");
    if (!name)
        return REFUSE("it is damaged: an event has no \"name\"");
    if (cause)
        return profile_note_loss(profile, name, cause);
    const double samples = number_at(definition, "samples");
    if (100 * number_at(definition, "lost_samples") > TOLERABLE_LOST_PERCENT * samples)
        return profile_note_loss(profile, name, "Too many of its samples were lost.");

    struct quantity *event = add_quantity(profile, name);
    if (!event || !take_label(event, definition) ||
        !descriptor_read(&event->descriptor, name, definition))
        return false;
    event->per_sample = samples > 0 ? number_at(definition, "total") / samples : 0;
    const double coverage = number_at(definition, "coverage");
    event->coverage = coverage > 0 && coverage < 1 ? coverage : 1;
    return true;
}

static bool take_events(struct profile *profile, const json_t *events)
{
    if (!begin_quantities(profile, json_array_size(events)))
        return false;
    for (size_t i = 0; i < json_array_size(events); i++)
        if (!take_event(profile, json_array_get(events, i)))
            return false;
    return true;
}

/* The addresses that name code without a symbol change with every build, so such code is one. */
static uint32_t add_name(struct name_tree *tree, const json_t *function)
{
    const char *name = text_at(function, "name"), *object = text_at(function, "object");
    if (!name) {
        error_record(PAPI_EINVAL, "it is damaged: a function has no \"name\"");
        return 0;
    }
    if (!object || !json_is_false(json_object_get(function, "has_symbol")))
        return name_tree_add(tree, ROOT_NODE, name);
    char common[PAPI_HUGE_STR_LEN];
    snprintf(common, sizeof common, "%s (no symbol)", object);
    return name_tree_add(tree, ROOT_NODE, common);
}

static void add_value(struct amount *amount, long double value)
{
    amount->own += value;
    amount->has_count = true;
}

/* Each node has the row of its own number. */
static bool take_function(struct profile *profile, const json_t *function)
{
    const uint32_t node = add_name(&profile->tree, function);
    if (!node || (node == profile->row_count && !profile_add_row(profile, 0, node)))
        return false;
    const json_t *values = json_object_get(function, "values");
    for (size_t i = FIRST_EVENT; i < profile->quantity_count; i++) {
        const struct quantity *event = &profile->quantities[i];
        long double value;
        if (!take_value(&value, event, json_object_get(values, event->name)))
            return REFUSE("it is damaged: %.300s has no value of %.300s",
                          profile->tree.nodes[node].name, event->name);
        add_value(profile_amount(profile, node, i), value);
        add_value(profile_amount(profile, ROOT_NODE, i), value);
    }
    return true;
}

static bool take_rows(struct profile *profile, const json_t *functions)
{
    if (json_array_size(functions) == 0)
        return REFUSE("it is a profile in which nothing was counted");
    if (!RESERVE(profile->workers, profile->worker_capacity, 1) ||
        !profile_add_row(profile, 0, ROOT_NODE))
        return false;
    profile->worker_count = 1;
    for (size_t i = 0; i < json_array_size(functions); i++)
        if (!take_function(profile, json_array_get(functions, i)))
            return false;
    return profile_reserve_costs(profile);
}

bool take_functions(struct profile *profile, const json_t *file)
{
    profile->has_functions = true;
    profile->is_undercounted = json_is_true(json_object_get(file, "undercounted"));
    return check_layout(file) && take_origin(&profile->origin, file) &&
           take_census(&profile->census, json_object_get(file, "processes")) &&
           take_notes(profile, file) && take_events(profile, json_object_get(file, "events")) &&
           take_rows(profile, json_object_get(file, "functions"));
}
