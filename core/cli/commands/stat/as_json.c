/* What papi stat found, as JSON. docs/stat.md gives the format. */
#include <math.h>

#include "cli/commands/stat/output.h"
#include "cli/commands/stat/region_report.h"
#include "cli/launch/run_description.h"
#include "cli/ui/json_values.h"
#include "cli/views/descriptor_json.h"

enum { FORMAT_VERSION = 1 };

/* Each builder gives NULL if memory runs out, and jansson passes that on to the whole. */
static json_t *with_figure(json_t *object, const struct figure *figure)
{
    put(&object, "value", real_as_json(figure->value));
    put(&object, "stddev", real_as_json(figure->deviation));
    put(&object, "min", real_as_json(figure->minimum));
    put(&object, "max", real_as_json(figure->maximum));
    return object;
}

static const char *label_of(const struct figure *figure)
{
    return isnan(figure->value) ? NULL : count_label_name(figure->label);
}

static json_t *describe_clock(const struct stat_results *results, enum execution_clock clock)
{
    const struct figure figure = figure_of_clock(results, clock);
    return with_figure(json_object(), &figure);
}

static json_t *describe_count(const struct planned_event *event, long long value)
{
    return event->descriptor.is_real ? real_as_json(descriptor_number_in(&event->descriptor, value))
                                     : json_integer(value);
}

static json_t *describe_event(const struct stat_results *results, const struct planned_event *event)
{
    json_t *counts = json_array();
    for (size_t i = 0; i < results->executions->count; i++) {
        const struct execution *execution = &results->executions->each[i];
        append(&counts, execution_has_value(execution, event)
                            ? describe_count(event, execution->values[event->slot])
                            : json_null());
    }
    const struct figure figure = figure_of_event(results, event);
    json_t *entry = json_pack("{so so ss? sf so so}", "name", text_as_json(event->name), "unit",
                              optional_text_as_json(event->descriptor.unit), "label",
                              label_of(&figure), "coverage", figure.coverage, "cause",
                              text_as_json(figure_cause(results, event)), "counts", counts);
    entry = with_figure(entry, &figure);
    put_descriptor(&entry, &event->descriptor, figure.label);
    return entry;
}

static json_t *describe_metrics(const struct stat_results *results)
{
    json_t *metrics = json_array();
    for (const struct metric_group *group = results->plan->groups; group; group = group->next) {
        for (size_t i = 0; i < group->metric_count; i++) {
            const struct metric *metric = &group->metrics[i];
            struct metric_value value;
            const struct figure figure = figure_of_metric(results, group, metric, &value);
            if (!plan_shows(results->plan, value))
                continue;
            char text[METRIC_TEXT_SIZE];
            const char *cause = value.state == METRIC_KNOWN ? NULL : metric_explain(value, text);
            json_t *entry =
                json_pack("{so ss ss? ss ss? ss? so}", "group", text_as_json(group->name), "name",
                          metric->name, "unit", metric->unit, "formula", metric->text, "note",
                          metric->note, "label", label_of(&figure), "cause", text_as_json(cause));
            put(&entry, "modifiers", optional_text_as_json(figure.modifiers));
            put(&entry, "left_out", text_as_json(value.left_out));
            append(&metrics, with_figure(entry, &figure));
        }
    }
    return metrics;
}

static json_t *describe_regions(const struct stat_results *results)
{
    const struct region_files *regions = results->regions;
    if (regions->count == 0)
        return json_null();
    return region_report_as_json((const char *const *)regions->paths, regions->count,
                                 results->plan->has_chosen_groups ? results->plan->groups : NULL);
}

static json_t *describe(const struct stat_results *results)
{
    json_t *events = json_array();
    for (size_t i = 0; i < results->plan->event_count; i++)
        append(&events, describe_event(results, &results->plan->events[i]));
    json_t *seconds = json_pack(
        "{so so so}", figure_clock_name(CLOCK_ELAPSED), describe_clock(results, CLOCK_ELAPSED),
        figure_clock_name(CLOCK_USER), describe_clock(results, CLOCK_USER),
        figure_clock_name(CLOCK_SYSTEM), describe_clock(results, CLOCK_SYSTEM));

    json_t *document = json_pack("{si}", "format", FORMAT_VERSION);
    run_put_keys(&document, results->command, &results->regions->launch,
                 results->executions->status);
    put(&document, "simulated", json_boolean(results->plan->following->is_simulated));
    put(&document, "domain", json_string("user"));
    put(&document, "pmu_warning", text_as_json(papillon_pmu_warning()));
    put(&document, "runs", json_integer((json_int_t)results->executions->count));
    put(&document, "seconds", seconds);
    put(&document, "events", events);
    put(&document, "metrics", describe_metrics(results));
    put(&document, "regions", describe_regions(results));
    return document;
}

bool stat_print_json(FILE *stream, const struct stat_results *results)
{
    return print_json(stream, describe(results), JSON_INDENT(2));
}
