#include "cli/commands/stat/figures.h"

#include <math.h>

/* Welford's sums, which keep the deviation of equal values at exactly 0. */
struct sample {
    size_t size;
    double mean;
    double squares;
    double minimum;
    double maximum;
};

static const struct sample no_sample = {.minimum = NAN, .maximum = NAN};

static void include(struct sample *sample, double value)
{
    if (isnan(value))
        return;
    const double distance = value - sample->mean;
    sample->mean += distance / (double)++sample->size;
    sample->squares += distance * (value - sample->mean);
    sample->minimum = fmin(sample->minimum, value);
    sample->maximum = fmax(sample->maximum, value);
}

static struct figure figure_of(const struct sample *sample)
{
    return (struct figure){
        .value = sample->size ? sample->mean : NAN,
        .deviation = sample->size > 1 ? sqrt(sample->squares / (double)(sample->size - 1)) : NAN,
        .minimum = sample->minimum,
        .maximum = sample->maximum,
        .coverage = NAN};
}

const char *figure_clock_name(enum execution_clock clock)
{
    static const char *const names[EXECUTION_CLOCKS] = {"elapsed", "user", "system"};
    return names[clock];
}

struct figure figure_of_clock(const struct stat_results *results, enum execution_clock clock)
{
    struct sample sample = no_sample;
    for (size_t i = 0; i < results->executions->count; i++)
        include(&sample, results->executions->each[i].seconds[clock]);
    return figure_of(&sample);
}

static double value_in(const struct execution *execution, const struct planned_event *event)
{
    return execution_has_value(execution, event)
               ? descriptor_number_in(&event->descriptor, execution->values[event->slot])
               : NAN;
}

struct figure figure_of_event(const struct stat_results *results, const struct planned_event *event)
{
    struct sample values = no_sample;
    struct sample shares = no_sample;
    for (size_t i = 0; i < results->executions->count && !event->cause; i++) {
        include(&values, value_in(&results->executions->each[i], event));
        include(&shares, results->executions->each[i].shares[event->slot]);
    }
    struct figure figure = figure_of(&values);
    figure.coverage = shares.mean;
    figure.label =
        count_label_weaker(event->label, shares.minimum < 1 ? COUNT_SCALED : COUNT_MEASURED);
    return figure;
}

const char *figure_cause(const struct stat_results *results, const struct planned_event *event)
{
    if (event->cause || !isnan(figure_of_event(results, event).value))
        return event->cause;
    if (results->executions->loss)
        return results->executions->loss;
    if (IS_USER_DEFINED(event->code))
        return "its formula divides by zero, or it never had a turn on a counter.";
    return "it never had a turn on a counter. Count fewer events, or a longer run. If the program "
           "holds counters itself, have it leave one free, or set PAPI_MULTIPLEX=1 for its "
           "regions.";
}

struct figure figure_of_metric(const struct stat_results *results, const struct metric_group *group,
                               const struct metric *metric, struct metric_value *value)
{
    const struct plan *plan = results->plan;
    struct named_count counts[STAT_MAX_EVENTS];
    for (size_t i = 0; i < plan->event_count; i++) {
        const struct figure mean = figure_of_event(results, &plan->events[i]);
        counts[i] = (struct named_count){plan->events[i].name, &plan->events[i].descriptor,
                                         mean.value, mean.label};
    }
    const struct metric_use use = metric_use_for(group, metric, counts, plan->event_count);
    *value = metric_evaluate(&use, counts, plan->event_count,
                             figure_of_clock(results, CLOCK_ELAPSED).value);

    struct sample sample = no_sample;
    for (size_t n = 0; n < results->executions->count && value->state == METRIC_KNOWN; n++) {
        const struct execution *execution = &results->executions->each[n];
        for (size_t i = 0; i < plan->event_count; i++)
            counts[i].value = value_in(execution, &plan->events[i]);
        const double seconds = execution->seconds[CLOCK_ELAPSED];
        include(&sample, metric_evaluate(&use, counts, plan->event_count, seconds).value);
    }
    struct figure figure = figure_of(&sample);
    figure.value = value->value;
    figure.label = value->label;
    figure.modifiers = use.modifiers;
    return figure;
}
