#include "cli/metrics/value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The end of a canonical name that says in which modes and on which CPU it counts, or "". */
static const char *modifiers_of(const char *name)
{
    const char *end = name + strlen(name);
    for (const char *colon; (colon = memrchr(name, ':', (size_t)(end - name))); end = colon) {
        const size_t length = (size_t)(end - colon) - 1;
        const bool is_mode = length > 0 && strspn(colon + 1, "ukh") == length;
        if (!is_mode && strncmp(colon, ":cpu=", strlen(":cpu=")) != 0)
            break;
    }
    return end;
}

static bool is_count_of(const struct named_count *count, const struct group_term *term,
                        const char *modifiers)
{
    /* The library may not know a name from another machine as the file's writer did. */
    if (!*modifiers && text_compare(count->event, term->name) == 0)
        return true;
    /* A clock runs in every mode, so its name has none. */
    const char *cpu = strstr(modifiers, ":cpu=");
    if (descriptor_is_clock(count->descriptor))
        modifiers = cpu ? cpu : "";
    struct span name = span_of(count->descriptor->name);
    return span_skip(&name, term->canonical_name) && span_is(name, modifiers);
}

/* Prefers a count whose value is known. */
static const struct named_count *find(const struct group_term *term, const char *modifiers,
                                      const struct named_count *counts, size_t count)
{
    const struct named_count *without_value = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!is_count_of(&counts[i], term, modifiers))
            continue;
        if (!isnan(counts[i].value))
            return &counts[i];
        without_value = &counts[i];
    }
    return without_value;
}

static long double read_operand(uint32_t operand, const void *operands)
{
    return ((const double *)operands)[operand];
}

/* What an event row comes to. The best state is last. */
struct input {
    enum { INPUT_ABSENT, INPUT_UNKNOWN, INPUT_DIVIDES_BY_ZERO, INPUT_KNOWN } state;
    double value;
    enum count_label label;
    bool is_time;
    bool is_level;
};

static struct input input_of_choice(const struct group_choice *choice, const char *modifiers,
                                    const struct named_count *counts, size_t count)
{
    struct input input = {.state = INPUT_KNOWN, .label = COUNT_MEASURED};
    double terms[GROUP_MAX_TERMS] = {0};
    for (size_t i = 0; i < choice->term_count; i++) {
        const struct named_count *found = find(&choice->terms[i], modifiers, counts, count);
        if (!found)
            return (struct input){.state = INPUT_ABSENT};
        if (isnan(terms[i] = found->value))
            input.state = INPUT_UNKNOWN;
        input.label = count_label_weaker(input.label, found->label);
        input.is_time = input.is_time || descriptor_is_clock(found->descriptor);
        input.is_level = input.is_level || found->descriptor->is_level;
    }
    long double value = terms[0];
    if (choice->formula && input.state == INPUT_KNOWN &&
        !formula_evaluate(choice->formula, read_operand, terms, &value))
        input.state = INPUT_DIVIDES_BY_ZERO;
    input.value = (double)value;
    return input;
}

static struct input input_of(const struct group_event *event, const char *modifiers,
                             const struct named_count *counts, size_t count)
{
    struct input best = {.state = INPUT_ABSENT};
    for (size_t i = 0; i < event->choice_count && best.state != INPUT_KNOWN; i++) {
        const struct input input = input_of_choice(&event->choices[i], modifiers, counts, count);
        best = input.state > best.state ? input : best;
    }
    return best;
}

static struct metric_value unknown(enum metric_state state, enum count_label label,
                                   const char *lacking)
{
    return (struct metric_value){state, NAN, label, lacking, NULL};
}

struct metric_value metric_evaluate(const struct metric_use *use, const struct named_count *counts,
                                    size_t count, double seconds)
{
    const struct metric *metric = use->metric;
    double operands[OPERAND_SECONDS + 1] = {[OPERAND_SECONDS] = seconds};
    enum count_label label = COUNT_MEASURED;
    const char *left_out = NULL;
    bool takes_time = false, takes_level = false, divides_by_zero = false;
    for (uint32_t i = 0; i < metric->formula->step_count; i++) {
        const struct formula_step *step = &metric->formula->steps[i];
        if (step->operation != FORMULA_OPERAND)
            continue;
        if (step->operand == OPERAND_SECONDS) {
            if (isnan(seconds))
                return unknown(METRIC_LACKS_EVENT, label, "the time");
            takes_time = true;
            continue;
        }
        const struct group_event *event = &use->group->events[step->operand];
        const struct input input = input_of(event, use->modifiers, counts, count);
        const char *first_name = event->choices[0].terms[0].name;
        if (input.state == INPUT_ABSENT && event->is_optional) {
            left_out = left_out ? left_out : first_name;
            continue;
        }
        if (input.state <= INPUT_UNKNOWN)
            return unknown(METRIC_LACKS_EVENT, label, first_name);
        operands[step->operand] = input.value;
        label = count_label_weaker(label, input.label);
        takes_time = takes_time || input.is_time;
        takes_level = takes_level || input.is_level;
        divides_by_zero = divides_by_zero || input.state == INPUT_DIVIDES_BY_ZERO;
    }
    if (takes_time && label >= COUNT_SIMULATED)
        return unknown(METRIC_MIXES_CLOCKS, label, NULL);
    if (takes_time && takes_level)
        return unknown(METRIC_IS_RATE_OF_LEVEL, label, NULL);
    long double value;
    if (divides_by_zero || !formula_evaluate(metric->formula, read_operand, operands, &value))
        return unknown(METRIC_DIVIDES_BY_ZERO, label, NULL);
    if (!isfinite((double)value))
        return unknown(METRIC_OVERFLOWS, label, NULL);
    return (struct metric_value){METRIC_KNOWN, (double)value, label, NULL, left_out};
}

struct metric_use metric_use_for(const struct metric_group *group, const struct metric *metric,
                                 const struct named_count *counts, size_t count)
{
    const struct metric_use plain = {group, metric, ""};
    if (metric_evaluate(&plain, counts, count, 1).state != METRIC_LACKS_EVENT)
        return plain;
    for (size_t i = 0; i < count; i++) {
        const struct metric_use use = {group, metric, modifiers_of(counts[i].descriptor->name)};
        if (*use.modifiers && metric_evaluate(&use, counts, count, 1).state != METRIC_LACKS_EVENT)
            return use;
    }
    return plain;
}

bool metric_is_possible(struct metric_value value)
{
    return value.state != METRIC_LACKS_EVENT && value.state != METRIC_MIXES_CLOCKS &&
           value.state != METRIC_IS_RATE_OF_LEVEL;
}

const char *metric_explain(struct metric_value value, char text[METRIC_TEXT_SIZE])
{
    static const char *const causes[] = {[METRIC_KNOWN] = "",
                                         [METRIC_LACKS_EVENT] = "needs ",
                                         [METRIC_DIVIDES_BY_ZERO] = "divides by zero",
                                         [METRIC_OVERFLOWS] = "too large for a number",
                                         [METRIC_IS_RATE_OF_LEVEL] = "a level has no rate",
                                         [METRIC_MIXES_CLOCKS] = "time is not simulated"};
    snprintf(text, METRIC_TEXT_SIZE, "%s%s", causes[value.state],
             value.lacking ? value.lacking : "");
    return text;
}

const char *metric_explain_inputs(const char *modifiers, struct metric_value value,
                                  char text[METRIC_TEXT_SIZE])
{
    *text = '\0';
    if (*modifiers)
        snprintf(text, METRIC_TEXT_SIZE, "from events with %s", modifiers);
    const size_t length = strlen(text);
    if (value.left_out)
        snprintf(text + length, METRIC_TEXT_SIZE - length, "%swithout %s", length ? ", " : "",
                 value.left_out);
    return text;
}
