#include "sets/arithmetic.h"

#include <float.h>
#include <math.h>

#include "system/error.h"
#include "system/formula.h"

static double share_of(const struct request *request, const uint64_t *counts, size_t counter)
{
    if (!request->multiplexed)
        return 1;
    const uint64_t *times_enabled = &counts[request->count + counter];
    const uint64_t *times_running = times_enabled + request->count;
    uint64_t enabled = times_enabled[0];
    uint64_t running = times_running[0];
    /* Counters for several kinds of core are enabled together, and run by turns. */
    for (uint32_t i = 1; i < request->counters[counter].core_types; i++) {
        if (times_enabled[i] && (enabled == 0 || times_enabled[i] < enabled))
            enabled = times_enabled[i];
        running += times_running[i];
    }
    return running >= enabled ? 1 : (double)running / (double)enabled;
}

static int64_t nearest_whole(double positive)
{
    return positive < 0x1p63 ? (int64_t)(positive + 0.5) : INT64_MAX;
}

/* The weighted sum that begins at *next, scaled. Moves *next past it. */
static inline enum value_state take_sum(const struct request *request, const uint64_t *counts,
                                        size_t *next, int64_t *value)
{
    size_t i = *next;
    const double share = share_of(request, counts, i);
    const double scale = request->counters[i].scale;
    int64_t sum = 0;
    do {
        sum += request->counters[i].weight * (int64_t)counts[i];
    } while (++i < request->count && !request->counters[i].begins_operand);
    const bool has_several_terms = i - *next > 1;
    *next = i;

    /* The terms of a difference are not read at the same instant, and some speculate. */
    if ((sum < 0 && has_several_terms) || share == 0)
        sum = 0;
    else if (scale != 0)
        sum = nearest_whole((double)sum * scale / share);
    else if (share < 1)
        sum = nearest_whole((double)sum / share);
    *value = sum;
    return share == 0 ? VALUE_NEVER_RAN : VALUE_KNOWN;
}

static long double read_operand(uint32_t operand, const void *operands)
{
    return (long double)((const int64_t *)operands)[operand];
}

/* Drops the fraction as PAPI does, but not where rounding made it: 1/3*3 is 1. */
static enum value_state make_whole(long double exact, int64_t *value)
{
    const long double size = exact < 0 ? -exact : exact;
    if (!(size < 0x1p63L))
        return VALUE_TOO_LARGE;
    int64_t whole = (int64_t)size;
    const long double fraction = size - (long double)whole;
    if (fraction > 0.5L && whole < INT64_MAX && 1 - fraction < 4 * DBL_EPSILON * size)
        whole++;
    *value = exact < 0 ? -whole : whole;
    return VALUE_KNOWN;
}

__attribute__((noinline)) static enum value_state
take_formula(const struct request *request, const uint64_t *counts, size_t *next, int64_t *value)
{
    const struct formula_program *formula = request->counters[*next].formula;
    int64_t operands[PAPI_MAX_INFO_TERMS];
    size_t count = 0;
    bool all_ran = true;
    do {
        all_ran &= take_sum(request, counts, next, &operands[count++]) == VALUE_KNOWN;
    } while (*next < request->count && !request->counters[*next].begins_event);

    *value = 0;
    long double exact;
    if (!all_ran)
        return VALUE_NEVER_RAN;
    return formula_evaluate(formula, read_operand, operands, &exact) ? make_whole(exact, value)
                                                                     : VALUE_DIVIDES_BY_ZERO;
}

static enum value_state take_any_kind(const struct request *request,
                                      const struct wanted_counter *first, const int64_t *parts,
                                      int64_t *value)
{
    const bool is_unfit = request->is_for_regions && first->combination->why_no_total(first);
    *value = is_unfit                  ? 0
             : request->is_for_regions ? parts[0]
                                       : first->combination->evaluate_bits(first, parts);
    return is_unfit ? VALUE_NEVER_RAN : VALUE_KNOWN;
}

/* The parts take their turns together, so a share is common to all and cancels in a ratio. */
__attribute__((noinline)) static enum value_state take_combination(const struct request *request,
                                                                   const uint64_t *counts,
                                                                   size_t *next, int64_t *value)
{
    const size_t first = *next;
    while (++*next < request->count && !request->counters[*next].begins_event)
        ;
    const struct combination *combination = request->counters[first].combination;
    if (combination->evaluate_bits)
        return take_any_kind(request, &request->counters[first], (const int64_t *)&counts[first],
                             value);
    const double share = share_of(request, counts, first);
    *value = 0;
    if (share == 0)
        return VALUE_NEVER_RAN;
    const double real = combination->evaluate((const int64_t *)&counts[first]);
    if (isnan(real))
        return VALUE_DIVIDES_BY_ZERO;
    *value = arithmetic_bits_of(combination->adds_up ? real / share : real);
    return VALUE_KNOWN;
}

static inline enum value_state take_event(const struct request *request, const uint64_t *counts,
                                          size_t *next, int64_t *value)
{
    const struct wanted_counter *first = &request->counters[*next];
    return first->formula       ? take_formula(request, counts, next, value)
           : first->combination ? take_combination(request, counts, next, value)
                                : take_sum(request, counts, next, value);
}

struct missing_value arithmetic_evaluate(const struct request *request, const uint64_t *counts,
                                         const long long *bias, long long *values,
                                         enum value_state *states)
{
    struct missing_value missing = {NULL, VALUE_KNOWN};
    for (size_t next = 0, event = 0; next < request->count; event++) {
        const struct wanted_counter *first = &request->counters[next];
        int64_t value;
        const enum value_state state = take_event(request, counts, &next, &value);
        if (state != VALUE_KNOWN)
            missing = (struct missing_value){first->label, state};
        if (states)
            states[event] = state;
        values[event] = bias ? arithmetic_accumulate(first, bias[event], value) : value;
    }
    return missing;
}

int arithmetic_refuse(struct missing_value missing)
{
    switch (missing.state) {
    case VALUE_DIVIDES_BY_ZERO:
        return FAIL(PAPI_PARTIAL,
                    "%.200s divides by zero, so its value of 0 means nothing. Count for longer, or "
                    "count its base events apart.",
                    missing.event);
    case VALUE_TOO_LARGE:
        return FAIL(PAPI_PARTIAL,
                    "%.200s does not fit in 64 bits, so its value of 0 means nothing. Scale its "
                    "formula down.",
                    missing.event);
    default:
        return FAIL(PAPI_PARTIAL,
                    "%.200s never got a turn on a counter, so its value of 0 means nothing. "
                    "Multiplex over a longer time, or over fewer events; the coverage tells "
                    "which ran.",
                    missing.event);
    }
}

/* Programs tell by a share of 0 which values mean nothing. */
static double share_of_formula(const struct request *request, const uint64_t *counts, size_t first)
{
    size_t end = first;
    int64_t value;
    double least = take_event(request, counts, &end, &value) == VALUE_KNOWN ? 1 : 0;
    for (size_t i = first; i < end; i++)
        if (request->counters[i].begins_operand && share_of(request, counts, i) < least)
            least = share_of(request, counts, i);
    return least;
}

static bool may_lack_value(const struct wanted_counter *first)
{
    return first->formula || (first->combination && first->combination->evaluate);
}

void arithmetic_coverage(const struct request *request, const uint64_t *counts, double *shares)
{
    for (size_t i = 0; i < request->count; i++)
        if (request->counters[i].begins_event)
            *shares++ = may_lack_value(&request->counters[i]) ? share_of_formula(request, counts, i)
                                                              : share_of(request, counts, i);
}
