#include "cli/commands/output_writer/notation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/readers/numbers.h"
#include "cli/ui/json_values.h"

static const char labels_key[] = "Labels", cpu_clock[] = "perf::TASK-CLOCK";

static const struct {
    const char *event, *heading;
} rates[] = {{"PAPI_FP_INS", "MFLIPS/s"},
             {"PAPI_VEC_SP", "Single precision vector/SIMD instructions rate in M/s"},
             {"PAPI_VEC_DP", "Double precision vector/SIMD instructions rate in M/s"},
             {"PAPI_FP_OPS", "MFLOPS/s"},
             {"PAPI_SP_OPS", "Single precision MFLOPS/s"},
             {"PAPI_DP_OPS", "Double precision MFLOPS/s"}};

void put_labels(json_t **object, json_t *labels)
{
    if (labels && json_object_size(labels) == 0)
        json_decref(labels);
    else
        put(object, labels_key, labels);
}

static double number_in(const json_t *value)
{
    double number = NAN;
    take_real(&number, value);
    return number;
}

/* Through the decimal digits, since scaling by 100 would round twice. */
static double in_hundredths(double number)
{
    char text[DBL_MAX_10_EXP + sizeof "-1.00"];
    snprintf(text, sizeof text, "%.2f", number);
    return strtod(text, NULL);
}

static json_t *figure_as_json(double figure)
{
    return isfinite(figure) ? json_real(in_hundredths(figure)) : json_string("n/a");
}

/* What a figure is made of: a value, and for some a second one. */
typedef double formula(double value, double other);

static double as_it_is(double value, double other)
{
    (void)other;
    return value;
}

static double in_seconds(double nanoseconds, double other)
{
    (void)other;
    return nanoseconds / 1e9;
}

static double per_cycle(double instructions, double cycles)
{
    return instructions / cycles;
}

/* The time is the one that is shown, as in upstream's script. */
static double in_millions_per_second(double count, double nanoseconds)
{
    return count / 1e6 / in_hundredths(nanoseconds / 1e9);
}

/* How the values of a record or of a summary's region become a figure. The other may be NULL. */
typedef json_t *evaluator(formula *compute, json_t *value, const json_t *other);

static json_t *evaluate_total(formula *compute, json_t *value, const json_t *other)
{
    if (json_is_object(value))
        return figure_as_json(compute(number_in(json_object_get(value, "total")),
                                      number_in(json_object_get(other, "total"))));
    return figure_as_json(compute(number_in(value), number_in(other)));
}

/* In a record, upstream's script gives 0 for a division by zero. */
static json_t *evaluate_once(formula *compute, const json_t *value, const json_t *other)
{
    const double operands[] = {number_in(value), number_in(other)};
    const double figure = compute(operands[0], operands[1]);
    const bool divides_by_zero = !isfinite(figure) && !isnan(operands[0]) && !isnan(operands[1]);
    return figure_as_json(divides_by_zero ? 0 : figure);
}

static json_t *evaluate_each_read(formula *compute, json_t *value, const json_t *other)
{
    static const char gap_key[] = "uncounted_calls";
    const json_t *gap = json_object_get(value, gap_key);
    if (other && (gap || json_object_get(other, gap_key)))
        return figure_as_json(NAN);
    if (!json_is_object(value)) {
        /* Only here does that script write its 0 without a point. */
        const bool lacks_time = compute == in_millions_per_second && !isnan(number_in(value)) &&
                                in_hundredths(in_seconds(number_in(other), 0)) == 0;
        return lacks_time ? json_integer(0) : evaluate_once(compute, value, other);
    }
    json_t *figures = json_object(), *part;
    const char *key;
    json_object_foreach(value, key, part)
    {
        put(&figures, key,
            evaluate_once(part == gap ? as_it_is : compute, part, json_object_get(other, key)));
    }
    return figures;
}

static bool is_partial(const json_t *raw, const char *key)
{
    const json_t *words = json_object_get(json_object_get(raw, labels_key), key);
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (word && strcmp(word, PARTIAL_LABEL) == 0)
            return true;
    }
    return false;
}

/* Totals over different calls have no ratio. */
static json_t *ratio(const json_t *raw, evaluator *evaluate, formula *compute, const char *key,
                     const char *other)
{
    if (is_partial(raw, key) || is_partial(raw, other))
        return figure_as_json(NAN);
    return evaluate(compute, json_object_get(raw, key), json_object_get(raw, other));
}

/* Puts the figures that stand for events, and takes those events out of the raw object. */
static void put_figures(json_t **derived, json_t *raw, evaluator *evaluate)
{
    json_t *value = json_object_get(raw, cpu_clock);
    if (value)
        put(derived, "CPU time in s", evaluate(in_seconds, value, NULL));
    json_object_del(raw, cpu_clock);

    if (json_object_get(raw, "PAPI_TOT_INS") && json_object_get(raw, "PAPI_TOT_CYC")) {
        put(derived, "IPC", ratio(raw, evaluate, per_cycle, "PAPI_TOT_INS", "PAPI_TOT_CYC"));
        json_object_del(raw, "PAPI_TOT_INS");
        json_object_del(raw, "PAPI_TOT_CYC");
    }
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        if (json_object_get(raw, rates[i].event))
            put(derived, rates[i].heading,
                ratio(raw, evaluate, in_millions_per_second, rates[i].event, "real_time_nsec"));
        json_object_del(raw, rates[i].event);
    }
    json_object_del(raw, "real_time_nsec");
    json_object_del(raw, "cycles");
}

static void put_region_count(json_t **derived, json_t *raw)
{
    int64_t calls;
    if (take_number(&calls, json_object_get(raw, "region_count")))
        put(derived, "Region count", json_integer(calls));
    json_object_del(raw, "region_count");
}

json_t *derive_record(json_t *raw)
{
    json_t *derived = json_pack("{s:O}", "name", json_object_get(raw, "name"));
    json_object_del(raw, "name");
    json_object_del(raw, "parent_region_id");
    put_region_count(&derived, raw);
    json_t *value = json_object_get(raw, "real_time_nsec");
    if (value)
        put(&derived, "Real time in s", evaluate_each_read(in_seconds, value, NULL));
    put_figures(&derived, raw, evaluate_each_read);
    const char *key;
    json_object_foreach(raw, key, value)
    {
        put(&derived, key, evaluate_each_read(as_it_is, value, NULL));
    }
    json_decref(raw);
    return derived;
}

static json_t *derive_region(json_t *raw)
{
    json_t *derived = json_object(), *value = json_object_get(raw, "real_time_nsec");
    put_region_count(&derived, raw);
    /* Of several calls, upstream's script shows the longest. */
    if (value)
        put(&derived, "Real time in s",
            evaluate_total(in_seconds,
                           json_is_object(value) ? json_object_get(value, "max") : value, NULL));
    put_figures(&derived, raw, evaluate_total);
    json_object_del(json_object_get(raw, labels_key), "cycles");
    const char *key;
    json_object_foreach(raw, key, value)
    {
        put(&derived, key, json_incref(value));
    }
    return derived;
}

json_t *derive_summary(json_t *raw)
{
    json_t *derived = raw ? json_object() : NULL, *region;
    const char *name;
    json_object_foreach(raw, name, region)
    {
        put(&derived, name, derive_region(region));
    }
    json_decref(raw);
    return derived;
}
