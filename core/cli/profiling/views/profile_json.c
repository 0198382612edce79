/* A profile as JSON, whole or cut to the size of a page. docs/profile.md gives the format. */
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/launch/run_description.h"
#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/function_json.h"
#include "cli/profiling/views/names.h"
#include "cli/profiling/views/profile_findings.h"
#include "cli/profiling/views/profile_report.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"
#include "cli/views/descriptor_json.h"

enum { FORMAT_VERSION = 1, SIGNIFICANT_DIGITS = 9 };

/* Past these limits, a page takes only the functions and the lines that have such a share. */
enum { PAGE_BYTES = 3 << 20, PAGE_LINES = 10000 };
#define PAGE_FUNCTION_SHARE 0.001
#define PAGE_LINE_SHARE 0.0001
enum { PAGE_CONTEXT_LINES = 2, PAGE_CALLERS = 20 };

struct omissions {
    size_t functions, lines;
    int64_t cost; /* of the functions, in the leading event */
};

static json_t *describe_values(const struct address_counts *counts, const int64_t *values)
{
    json_t *object = json_object();
    for (size_t event = 0; event < counts->event_count; event++)
        if (!counts->events[event].cause)
            put(&object, counts->events[event].name, json_integer(values[event]));
    return object;
}

static json_t *integer_if(bool is_known, int64_t number)
{
    return is_known ? json_integer(number) : json_null();
}

static json_t *describe_events(const struct code_profile *profile)
{
    json_t *events = json_array();
    for (size_t i = 0; i < profile->counts->event_count; i++) {
        const struct profiled_event *event = &profile->counts->events[i];
        const bool is_sampled = !event->cause && !profile->counts->is_simulated;
        json_t *entry = json_pack("{so so ss? so so so so so}", "name", text_as_json(event->name),
                                  "unit", optional_text_as_json(event->descriptor.unit), "label",
                                  event->cause ? NULL : count_label_name(event->label), "cause",
                                  text_as_json(event->cause), "total",
                                  integer_if(!event->cause, profile->total.values[i]), "samples",
                                  integer_if(is_sampled, (int64_t)event->samples), "lost_samples",
                                  integer_if(is_sampled, (int64_t)event->lost_samples), "coverage",
                                  event->cause ? json_null() : real_as_json(event->coverage));
        put_descriptor(&entry, &event->descriptor, event->label);
        append(&events, entry);
    }
    return events;
}

static json_t *describe_processes(const struct address_counts *counts)
{
    json_t *processes = json_array();
    for (size_t i = 0; i < counts->process_count; i++) {
        const struct profiled_process *process = &counts->processes[i];
        append(&processes,
               json_pack("{so si so so so}", "name", text_as_json(process->name), "pid",
                         process->pid, "rank", integer_if(process->rank != NO_RANK, process->rank),
                         "thread_count", integer_if(process->thread_count, process->thread_count),
                         "values", describe_values(counts, process->values)));
    }
    return processes;
}

static json_t *describe_objects(const struct code_profile *profile)
{
    const struct address_counts *counts = profile->counts;
    uint32_t *order = objects_by_cost(profile);
    if (!order)
        return NULL;
    json_t *objects = json_array();
    for (size_t i = 0; i < counts->object_count; i++) {
        const struct named_object *object = &profile->objects[order[i]];
        if (largest_share(profile, &object->cost) > 0)
            append(&objects,
                   json_pack("{so so sb sb sb so so}", "name", text_as_json(object->name), "path",
                             optional_text_as_json(counts->objects[order[i]].path), "has_symbols",
                             object->has_symbols, "has_lines", object->has_lines,
                             "has_unread_lines", object->has_unread_lines, "problem",
                             text_as_json(object->problem), "values",
                             describe_values(counts, object->cost.values)));
    }
    free(order);
    return objects;
}

static bool append_warning(void *list, const char *word, const char *text)
{
    (void)word;
    append(list, text_as_json(text));
    return *(json_t **)list || REFUSE_NO_MEMORY();
}

static bool append_finding(void *list, const char *word, const char *text)
{
    append(list, json_pack("[so]", word, text_as_json(text)));
    return *(json_t **)list || REFUSE_NO_MEMORY();
}

static void put_remarks(json_t **head, const struct code_profile *profile,
                        const struct inlining *inlining)
{
    json_t *warnings = json_array(), *findings = json_array();
    const bool is_complete =
        remark_on_profile_warnings((struct remark_sink){append_warning, &warnings}, profile) &&
        remark_on_profile((struct remark_sink){append_finding, &findings}, profile, inlining);
    put(head, "warnings", warnings);
    put(head, "findings", findings);
    if (!is_complete) {
        json_decref(*head);
        *head = NULL;
    }
}

static json_t *describe_head(const struct profile_report *report, const struct inlining *inlining)
{
    const struct address_counts *counts = report->profile->counts;
    char host[HOST_NAME_MAX + 1] = "", started[sizeof "2026-03-01T09:30:00Z"] = "";
    gethostname(host, sizeof host - 1);
    struct tm parts;
    if (gmtime_r(&report->started, &parts))
        strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", &parts);

    json_t *head = json_pack("{si ss}", "format", FORMAT_VERSION, "kind", "profile");
    run_put_keys(&head, report->command, report->launch, counts->run.status);
    put(&head, "host", optional_text_as_json(host));
    put(&head, "started", optional_text_as_json(started));
    put(&head, "seconds", real_as_json(counts->run.seconds));
    put(&head, "simulated", json_boolean(counts->is_simulated));
    put(&head, "undercounted", json_boolean(counts->is_undercounted));
    put(&head, "domain", json_string("user"));
    put(&head, "pmu_warning", text_as_json(papillon_pmu_warning()));
    put(&head, "events", describe_events(report->profile));
    put_remarks(&head, report->profile, inlining);
    put(&head, "processes", describe_processes(counts));
    put(&head, "objects", describe_objects(report->profile));
    return head;
}

static size_t count_source_lines(const struct code_profile *profile)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->function_count; i++)
        count += has_source_lines(&profile->functions[i]) ? profile->functions[i].line_count : 0;
    return count;
}

/* With omissions to fill in, it keeps to the limits of a page. */
static bool write_functions(FILE *stream, const struct code_profile *profile,
                            const struct inlining *inlining, struct omissions *omitted)
{
    struct function_writer writer = {
        .stream = stream,
        .profile = profile,
        .inlining = inlining,
        .least_line_share =
            omitted && count_source_lines(profile) > PAGE_LINES ? PAGE_LINE_SHARE : 0,
        .least_address_share = omitted ? PAGE_LINE_SHARE : 0,
        .context_lines = omitted ? PAGE_CONTEXT_LINES : 0,
        .most_callers = omitted ? PAGE_CALLERS : SIZE_MAX};
    fputs("  \"flops\": ", stream);
    write_flops_json(&writer, &profile->total);
    fputs(",\n  \"functions\": [", stream);
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        if (omitted && i > 0 && ftell(stream) > PAGE_BYTES &&
            largest_share(profile, &function->with_inlined) < PAGE_FUNCTION_SHARE) {
            omitted->functions++;
            omitted->cost += function->own.values[leading_event(profile)];
            continue;
        }
        fputs(i ? ",\n    " : "\n    ", stream);
        write_function_json(&writer, i);
    }
    fputs("\n  ]", stream);
    if (omitted)
        omitted->lines = writer.omitted_lines;
    return function_writer_finish(&writer);
}

/* Writes a line for each key, and for each event, sentence, process and object. Takes it over. */
static bool write_head(FILE *stream, json_t *head)
{
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    bool is_written = head || REFUSE_NO_MEMORY();
    for (void *member = json_object_iter(head); is_written && member;
         member = json_object_iter_next(head, member)) {
        json_t *value = json_object_iter_value(member);
        const size_t count = json_array_size(value);
        fprintf(stream, "  \"%s\": ", json_object_iter_key(member));
        for (size_t i = 0; is_written && i < count; i++) {
            fputs(i ? ",\n    " : "[\n    ", stream);
            is_written = dump_json(stream, json_incref(json_array_get(value, i)), flags);
        }
        is_written = is_written && (count || dump_json(stream, json_incref(value), flags));
        fputs(count ? "\n  ],\n" : ",\n", stream);
    }
    json_decref(head);
    return is_written;
}

static bool write_document(FILE *stream, const struct profile_report *report,
                           struct omissions *omitted)
{
    struct inlining inlining;
    fputs("{\n", stream);
    const bool is_written = inlining_find(&inlining, report->profile) &&
                            write_head(stream, describe_head(report, &inlining)) &&
                            write_functions(stream, report->profile, &inlining, omitted);
    fputs("\n}\n", stream);
    inlining_free(&inlining);
    return is_written;
}

bool profile_write_json(FILE *stream, const struct profile_report *report)
{
    return write_document(stream, report, NULL);
}

static bool tell_of_omissions(json_t **findings, const struct code_profile *profile,
                              const struct omissions *omitted)
{
    const struct remark_sink sink = {append_finding, findings};
    const size_t lead = leading_event(profile);
    char count[NUMBER_TEXT_SIZE], all[NUMBER_TEXT_SIZE], share[NUMBER_TEXT_SIZE];
    return (!omitted->functions ||
            remark(sink, "Left out",
                   "To stay small, this page leaves out the cheapest %s of %s functions, which "
                   "together have %s of %s. `papi profile --format json` gives them all.",
                   format_count(count, omitted->functions),
                   format_count(all, profile->function_count),
                   format_percent(share, (long double)omitted->cost / profile->total.values[lead]),
                   event_in_words(&profile->counts->events[lead]))) &&
           (!omitted->lines ||
            remark(
                sink, "Left out",
                "To stay small, this page leaves out %s lines of the functions that it shows. "
                "Each has less than %g%% of every event, and is included in its function's cost.",
                format_count(count, omitted->lines), 100 * PAGE_LINE_SHARE));
}

json_t *profile_for_page(const struct profile_report *report)
{
    char *text = NULL;
    size_t length = 0;
    struct omissions omitted = {0};
    FILE *stream = open_memstream(&text, &length);
    bool is_written = stream && write_document(stream, report, &omitted);
    is_written = stream && fclose(stream) == 0 && is_written;
    json_t *document = is_written ? json_loadb(text, length, 0, NULL) : NULL;
    free(text);

    json_t *findings = json_incref(json_object_get(document, "findings"));
    if (!findings || !tell_of_omissions(&findings, report->profile, &omitted)) {
        json_decref(document);
        document = NULL;
        (void)REFUSE_NO_MEMORY();
    }
    json_decref(findings);
    return document;
}
