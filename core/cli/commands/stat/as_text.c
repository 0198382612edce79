/* What papi stat found, for a terminal. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/stat/output.h"
#include "cli/commands/stat/region_report.h"
#include "cli/launch/run_description.h"
#include "cli/ui/display.h"
#include "cli/ui/table.h"
#include "sources/simulation.h"

enum { INDENT = 2, COLUMNS_OF_TEXT = 5, LINE_SIZE = 512 };

/* Every row goes through twice: first without a stream, to find the widths. */
struct table {
    FILE *stream;
    struct column columns[COLUMNS_OF_TEXT];
    bool needs_gap;
};

typedef const char *formatter(char text[NUMBER_TEXT_SIZE], long double number);

static void print_cells(struct table *table, const char *const cells[COLUMNS_OF_TEXT])
{
    if (!table->stream) {
        for (size_t i = 0; i < COLUMNS_OF_TEXT; i++)
            column_fit(&table->columns[i], cells[i]);
        return;
    }
    struct row row = {.stream = table->stream};
    if (table->needs_gap)
        row_end(&row);
    table->needs_gap = false;
    for (size_t i = 0; i < COLUMNS_OF_TEXT; i++)
        if (table->columns[i].width > 0)
            row_put(&row, table->columns[i], cells[i]);
    row_end(&row);
}

static void describe_spread(char text[LINE_SIZE], const struct figure *figure, formatter *format)
{
    char least[NUMBER_TEXT_SIZE];
    char most[NUMBER_TEXT_SIZE];
    char share[NUMBER_TEXT_SIZE];
    if (isnan(figure->deviation))
        *text = '\0';
    else if (figure->minimum == figure->maximum)
        snprintf(text, LINE_SIZE, "no spread");
    else
        snprintf(text, LINE_SIZE, "+-%s (%s to %s)",
                 format_percent(share,
                                figure->value == 0 ? NAN : figure->deviation / fabs(figure->value)),
                 format(least, figure->minimum), format(most, figure->maximum));
}

static void print_row(struct table *table, const char *name, const struct figure *figure,
                      formatter *format, const char *unit, const char *remark)
{
    char value[NUMBER_TEXT_SIZE];
    char spread[LINE_SIZE];
    describe_spread(spread, figure, format);
    const bool shows_unit = unit && !isnan(figure->value);
    print_cells(table, (const char *[]){name, format(value, figure->value), shows_unit ? unit : "",
                                        spread, remark});
}

static const char *label_of(const struct figure *figure)
{
    return figure->label == COUNT_MEASURED ? "" : count_label_name(figure->label);
}

/* A mean of 0.3 is not 0. */
static const char *format_mean_count(char text[NUMBER_TEXT_SIZE], long double count)
{
    return count < 100 ? format_short(text, count) : format_count(text, count);
}

static void print_event(struct table *table, const struct stat_results *results,
                        const struct planned_event *event)
{
    const struct figure figure = figure_of_event(results, event);
    if (isnan(figure.value))
        return;
    /* Rounded down, so that an estimate never claims all of the time. */
    char scaled[LINE_SIZE];
    snprintf(scaled, sizeof scaled, "scaled: counted %s%.1f%% of the time",
             figure.coverage < 0.001 ? "under " : "", fmax(floor(1000 * figure.coverage), 1) / 10);
    const bool is_time = descriptor_is_clock(&event->descriptor);
    print_row(table, event->name, &figure,
              is_time                     ? format_duration
              : event->descriptor.is_real ? format_real
                                          : format_mean_count,
              is_time ? NULL : event->descriptor.unit,
              figure.label == COUNT_SCALED ? scaled : label_of(&figure));
}

static const char *describe_inputs(char text[METRIC_TEXT_SIZE], const struct figure *figure,
                                   struct metric_value value)
{
    const char *label = label_of(figure);
    char inputs[METRIC_TEXT_SIZE];
    metric_explain_inputs(figure->modifiers, value, inputs);
    snprintf(text, METRIC_TEXT_SIZE, "%s%s%.200s", label, *label && *inputs ? ", " : "", inputs);
    return text;
}

static void print_metrics(struct table *table, const struct stat_results *results)
{
    for (const struct metric_group *group = results->plan->groups; group; group = group->next) {
        for (size_t i = 0; i < group->metric_count; i++) {
            const struct metric *metric = &group->metrics[i];
            struct metric_value value;
            const struct figure figure = figure_of_metric(results, group, metric, &value);
            char remark[METRIC_TEXT_SIZE];
            if (plan_shows(results->plan, value))
                print_row(table, metric->name, &figure, format_short, metric->unit,
                          value.state == METRIC_KNOWN ? describe_inputs(remark, &figure, value)
                                                      : metric_explain(value, remark));
        }
    }
}

static const char *format_seconds(char text[NUMBER_TEXT_SIZE], long double seconds)
{
    return format_duration(text, seconds * 1e9L);
}

static void print_figures(struct table *table, const struct stat_results *results)
{
    const struct plan *plan = results->plan;
    table->needs_gap = true;
    for (size_t i = 0; i < plan->event_count; i++)
        print_event(table, results, &plan->events[i]);
    table->needs_gap = true;
    print_metrics(table, results);
    table->needs_gap = true;
    for (enum execution_clock clock = 0;
         clock < (plan->following->shows_cpu_times ? EXECUTION_CLOCKS : 1); clock++) {
        const struct figure figure = figure_of_clock(results, clock);
        print_row(table, figure_clock_name(clock), &figure, format_seconds, NULL,
                  plan->following->time_remark);
    }
}

static void print_heading(FILE *stream, const struct stat_results *results)
{
    const struct executions *executions = results->executions;
    fprintf(stream, "\n%s", results->plan->following->heading);
    run_print_command(stream, results->command, &results->regions->launch);
    if (executions->count > 1)
        fprintf(stream, " (mean of %zu runs)", executions->count);
    fputc('\n', stream);

    if (executions->status == 0 && executions->count == executions->wanted)
        return;
    if (executions->wanted == 1)
        fputs("It ended", stream);
    else
        fprintf(stream, "Run %zu of %zu %s", executions->count + executions->omits_latest,
                executions->wanted,
                executions->omits_latest ? "is left out, and was the last. It ended"
                                         : "was the last. It ended");
    run_print_ending(stream, executions->status);
}

static void print_paragraph(FILE *stream, const char *text)
{
    struct row row = {.stream = stream};
    row_skip(&row, INDENT);
    row_end_wrapped(&row, text, LONG_WORDS_BREAK);
}

static void print_caveats(FILE *stream, const struct stat_results *results,
                          const struct metric_group *group)
{
    const char *gap = "\n";
    for (size_t i = 0; i < group->metric_count; i++) {
        const struct metric *metric = &group->metrics[i];
        struct metric_value value;
        figure_of_metric(results, group, metric, &value);
        if (value.state != METRIC_KNOWN || (!metric->note && !(group->note && *gap)))
            continue;
        fputs(gap, stream);
        if (*gap && group->note)
            print_paragraph(stream, group->note);
        gap = "";
        char *note;
        if (metric->note && asprintf(&note, "%s: %s", metric->name, metric->note) >= 0) {
            print_paragraph(stream, note);
            free(note);
        }
    }
}

/* Events with the same cause stand together. */
static void print_uncounted(FILE *stream, const struct stat_results *results)
{
    const struct plan *plan = results->plan;
    const char *causes[STAT_MAX_EVENTS];
    for (size_t i = 0; i < plan->event_count; i++)
        causes[i] = figure_cause(results, &plan->events[i]);
    for (size_t first = 0; first < plan->event_count; first++) {
        const char *cause = causes[first];
        if (!cause)
            continue;
        fputs("\nNot counted:", stream);
        for (size_t i = first; i < plan->event_count; i++) {
            if (causes[i] && strcmp(causes[i], cause) == 0) {
                fputc(' ', stream);
                display_text(stream, plan->events[i].name);
                causes[i] = NULL;
            }
        }
        fputc('\n', stream);
        print_paragraph(stream, cause);
    }
}

static bool has_scaled_count(const struct stat_results *results)
{
    for (size_t i = 0; i < results->plan->event_count; i++) {
        const struct figure figure = figure_of_event(results, &results->plan->events[i]);
        if (figure.label == COUNT_SCALED && !isnan(figure.value))
            return true;
    }
    return false;
}

static bool would_simulating_help(const struct plan *plan)
{
    for (size_t i = 0; i < plan->event_count; i++) {
        const struct planned_event *event = &plan->events[i];
        if (event->cause &&
            (IS_PRESET(event->code) || papillon_event_kind(event->code) == PAPILLON_KIND_HARDWARE))
            return PAPI_num_hwctrs() <= 0 && !simulation_obstacle();
    }
    return false;
}

static bool print_regions(FILE *stream, const struct stat_results *results)
{
    const struct region_files *regions = results->regions;
    const struct executions *executions = results->executions;
    /* The other ranks may still be running, so no rank can report on the job. */
    if (regions->launch.size > 1) {
        fputs("\nThis rank's regions are in ", stream);
        display_text(stream, regions->paths[0]);
        fputs(".\n`papi report` shows those of all ranks once the job has ended.\n", stream);
        return true;
    }
    if (executions->wanted > 1)
        fprintf(stream, "\nRegions of run %zu\n", executions->count + executions->omits_latest);
    else
        fputs("\nRegions\n", stream);
    return region_report_print(stream, (const char *const *)regions->paths, regions->count,
                               results->plan->has_chosen_groups ? results->plan->groups : NULL);
}

bool stat_print_text(FILE *stream, const struct stat_results *results)
{
    const struct plan *plan = results->plan;
    print_heading(stream, results);
    struct table table = {.columns = {{.gap = INDENT},
                                      {.gap = 2, .alignment = FLUSH_RIGHT},
                                      {.gap = 1},
                                      {.gap = 2},
                                      {.gap = 2}}};
    print_figures(&table, results);
    table.stream = stream;
    print_figures(&table, results);

    if (papillon_pmu_warning()) {
        fputs("\nWrong PMU\n", stream);
        print_paragraph(stream, papillon_pmu_warning());
    }
    if (has_scaled_count(results)) {
        fputc('\n', stream);
        print_paragraph(stream,
                        "Scaled counts are estimates. The events took turns with each other, or "
                        "gave way to counters that the program or another tool held.");
    }
    for (const struct metric_group *group = plan->groups; group && plan->has_chosen_groups;
         group = group->next)
        print_caveats(stream, results, group);
    print_uncounted(stream, results);
    if (would_simulating_help(plan))
        fputs("\n`papi stat --sim` simulates instructions, branches, flops and caches.\n", stream);
    return results->regions->count == 0 || print_regions(stream, results);
}
