#include "cli/readers/profile_parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/nesting.h"
#include "cli/readers/document.h"
#include "cli/readers/functions.h"
#include "cli/readers/known_events.h"
#include "cli/readers/numbers.h"
#include "cli/readers/papi6.h"
#include "cli/readers/quantities.h"
#include "cli/readers/threads.h"
#include "cli/support/basics.h"

static bool take_text(char **copy, const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? copy_text(copy, text) : REFUSE("it is damaged: a \"%s\" is missing", key);
}

static bool take_origin(struct origin *origin, const json_t *run)
{
    const json_t *rank = json_object_get(run, "rank");
    if (!json_is_null(rank) && !take_index(&origin->rank, rank))
        return REFUSE("it is damaged: \"rank\" is neither null nor a rank");
    origin->pid = json_integer_value(json_object_get(run, "pid"));
    const json_t *size = json_object_get(run, "size");
    if (size && !json_is_null(size) && !take_index(&origin->size, size))
        return REFUSE("it is damaged: \"size\" is neither null nor a number of ranks");
    take_index(&origin->threads_seen, json_object_get(run, "threads"));
    return take_text(&origin->job_id, run, "id") && take_text(&origin->host, run, "host") &&
           take_text(&origin->command, run, "command") &&
           take_text(&origin->started, run, "started");
}

static bool take_definition(struct quantity *event, const json_t *definition)
{
    const char *type = json_string_value(json_object_get(definition, "type"));
    event->is_instant = type && strcmp(type, "instant") == 0;
    if (!type || (!event->is_instant && strcmp(type, "delta") != 0))
        return REFUSE("the type of %s is neither \"delta\" nor \"instant\"", event->name);

    papillon_event_t *descriptor = &event->descriptor;
    if (!descriptor_is_in(definition)) {
        known_event(descriptor, event->name);
        if (event->lacks_label && upstream_event_is_real(descriptor, definition))
            return REFUSE("PAPI has taken the bits of its real values for integers");
        /* Such a file may hold the differences of a level, and those add up. */
        descriptor->is_level = descriptor->is_level && event->is_instant;
    }
    if (!descriptor_read(descriptor, event->name, definition))
        return false;
    event->label = descriptor_label(descriptor, event->label);
    return event->is_instant || !descriptor->is_level ||
           REFUSE("%s is a level, but its type is not \"instant\"", event->name);
}

static bool check_name(const struct profile *profile, const char *event)
{
    return (strcmp(event, profile->quantities[WALL_TIME].name) != 0 &&
            strcmp(event, profile->quantities[CLOCK_TICKS].name) != 0) ||
           REFUSE("it cannot be told from the clock of that name");
}

static bool take_quantities(struct profile *profile, json_t *definitions)
{
    if (!begin_quantities(profile, json_object_size(definitions)))
        return false;
    const char *name;
    json_t *definition;
    json_object_foreach(definitions, name, definition)
    {
        struct quantity *event = add_quantity(profile, name);
        if (!event)
            return false;
        const bool is_understood = check_name(profile, name) && take_label(event, definition) &&
                                   take_definition(event, definition);
        if (!is_understood &&
            !profile_drop_event(profile, profile->quantity_count - 1, error_sentence()))
            return false;
    }
    return true;
}

static bool take_ending(struct profile *profile, const json_t *run)
{
    const char *ending = json_string_value(json_object_get(run, "ended_by"));
    const bool has_exited = ending && strcmp(ending, "exit") == 0;
    const json_t *status = json_object_get(run, "exit_status");
    if (status && !json_is_null(status) && !json_is_integer(status))
        return REFUSE("it is damaged: \"exit_status\" is neither null nor a number");
    if (has_exited && json_integer_value(status) == 0)
        return true;
    char failure[PAPI_MIN_STR_LEN];
    snprintf(failure, sizeof failure, ENDING_BY_STATUS "%lld", json_integer_value(status));
    struct profile_note *note = profile_add_note(profile, NOTE_ENDED_EARLY);
    return note && copy_text(&note->subject, "") &&
           (has_exited ? copy_text(&note->text, failure) : take_text(&note->text, run, "ended_by"));
}

static bool take_pmu_warning(struct profile *profile, const json_t *additions)
{
    if (!json_object_get(additions, "pmu_warning"))
        return true;
    struct profile_note *note = profile_add_note(profile, NOTE_FOREIGN_PMU);
    return note && copy_text(&note->subject, "") &&
           take_text(&note->text, additions, "pmu_warning");
}

static bool take_dropped(struct profile *profile, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        struct profile_note *note = profile_add_note(profile, NOTE_DROPPED);
        if (!note || !take_text(&note->subject, entry, "event") ||
            !take_text(&note->text, entry, "cause"))
            return false;
    }
    return true;
}

static bool take_misuse(struct profile *profile, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        struct profile_note *note = profile_add_note(profile, NOTE_MISUSE);
        if (!note || !take_text(&note->subject, entry, "region") ||
            !take_text(&note->text, entry, "problem"))
            return false;
        int64_t thread;
        if (!take_index(&thread, json_object_get(entry, "thread")) ||
            !take_number(&note->times, json_object_get(entry, "times")) || note->times < 0)
            return REFUSE("it is damaged: a misuse lacks its \"thread\" or its \"times\"");
        note->thread = (uint32_t)thread;
    }
    return true;
}

static bool take_whole_total(struct profile *profile, struct quantity *quantity,
                             const json_t *values)
{
    long double total = NAN;
    if (!take_optional_value(&total, quantity, values))
        return profile_note_loss(
            profile, quantity->name,
            "The report leaves out its total for the whole run, which is not a number.");
    /* The processes of a host each see all of its count. */
    if (total >= 0 && !quantity->is_instant && quantity->descriptor.scope != PAPILLON_SCOPE_HOST)
        quantity->whole_run = (struct run_total){.sum = total, .process_count = 1};
    return true;
}

static bool take_cpu_time(long double *time, const json_t *run, const char *key)
{
    const json_t *value = json_object_get(run, key);
    int64_t nanoseconds = 0;
    if (value && !json_is_null(value) && (!take_number(&nanoseconds, value) || nanoseconds < 0))
        return REFUSE("it is damaged: \"%s\" is not a time", key);
    *time = nanoseconds;
    return true;
}

static bool take_whole_run(struct profile *profile, const json_t *run)
{
    if (!run)
        return true;
    if (!take_whole_total(profile, &profile->quantities[WALL_TIME], run))
        return false;
    const json_t *late = json_object_get(run, "since_first_region");
    for (size_t i = FIRST_EVENT; i < profile->quantity_count; i++) {
        struct quantity *event = &profile->quantities[i];
        if (!take_whole_total(profile, event, json_object_get(run, "values")))
            return false;
        for (size_t entry = 0; entry < json_array_size(late); entry++) {
            const char *name = json_string_value(json_array_get(late, entry));
            event->whole_run.is_since_first_region |= name && strcmp(name, event->name) == 0;
        }
    }
    struct cpu_time *cpu = &profile->cpu_time;
    const char *cause = json_string_value(json_object_get(run, "uncovered_because"));
    if (!take_cpu_time(&cpu->all, run, "cpu_time_nsec") ||
        !take_cpu_time(&cpu->before_regions, run, "cpu_time_before_nsec") ||
        !take_cpu_time(&cpu->uncovered, run, "uncovered_cpu_time_nsec"))
        return false;
    cpu->before_regions = fminl(cpu->before_regions, cpu->all);
    cpu->uncovered = fminl(cpu->uncovered, cpu->all);
    return !cause || copy_text(&cpu->uncovered_because, cause);
}

static bool take_file(struct profile *profile, const json_t *file)
{
    const json_t *additions = json_object_get(file, "papillon");
    json_t *definitions = json_object_get(file, "event_definitions");
    json_t *threads = json_object_get(file, "threads");

    profile->origin.rank = -1;
    const json_t *run = json_object_get(additions, "run");
    if (additions && !(take_origin(&profile->origin, run) && take_ending(profile, run) &&
                       take_pmu_warning(profile, additions) &&
                       take_dropped(profile, json_object_get(additions, "dropped")) &&
                       take_misuse(profile, json_object_get(additions, "misuse"))))
        return false;
    profile->marks_mpi = json_is_true(json_object_get(additions, "marks_mpi"));
    profile->has_spent_budget = json_is_true(json_object_get(additions, "record_budget_spent"));
    return take_quantities(profile, definitions) &&
           take_whole_run(profile, json_object_get(additions, "whole_run")) &&
           take_threads(profile, threads, additions);
}

bool profile_parse(struct profile *profile, const char *text, size_t length)
{
    struct document document = {.may_list_functions = true};
    const bool is_sound =
        document_parse(&document, text, length) &&
        (is_list_of_functions(document.root) ? take_functions : take_file)(profile, document.root);
    const bool is_from_papi6 = document.from_papi6;
    document_free(&document);
    return is_sound && profile_resolve_nesting(profile) &&
           (!is_from_papi6 || papi6_qualify(profile));
}
