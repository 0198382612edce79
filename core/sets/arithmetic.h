/* From what the counters counted to the values of a set's events: sums, scaling and formulas. */
#ifndef SETS_ARITHMETIC_H
#define SETS_ARITHMETIC_H

#include <string.h>

#include "sets/state.h"

/* Wraps around: one operand is the program's, and may be anything. */
static inline long long arithmetic_add(long long left, long long right)
{
    long long sum;
    __builtin_add_overflow(left, right, &sum);
    return sum;
}

static inline long long arithmetic_bits_of(double real)
{
    long long bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static inline double arithmetic_real_of(long long bits)
{
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* The value of the event that begins with this counter, after one more interval. */
static inline long long arithmetic_accumulate(const struct wanted_counter *first, long long before,
                                              long long gain)
{
    if (first->combination && first->combination->accumulate)
        return first->combination->accumulate(first, before, gain);
    /* Neither a level nor a ratio has a sum over intervals. Adding 0 could change a NaN's bits. */
    if (before == 0 || first->is_level || (first->combination && !first->combination->adds_up))
        return gain;
    return first->is_real
               ? arithmetic_bits_of(arithmetic_real_of(before) + arithmetic_real_of(gain))
               : arithmetic_add(before, gain);
}

enum value_state { VALUE_KNOWN, VALUE_NEVER_RAN, VALUE_DIVIDES_BY_ZERO, VALUE_TOO_LARGE };

struct missing_value {
    const char *event; /* NULL if every value is known */
    enum value_state state;
};

/*
 * Gives each event's value and state, and returns one event that has no value. The bias and the
 * states may be NULL. Takes no lock and allocates nothing.
 */
struct missing_value arithmetic_evaluate(const struct request *request, const uint64_t *counts,
                                         const long long *bias, long long *values,
                                         enum value_state *states);

/* Records why an event has no value, and returns PAPI_PARTIAL. */
__attribute__((cold)) int arithmetic_refuse(struct missing_value missing);

static inline int arithmetic_report(struct missing_value missing)
{
    return missing.event ? arithmetic_refuse(missing) : PAPI_OK;
}

/* The share of the time for which each event held a counter; 0 if it has no value. */
void arithmetic_coverage(const struct request *request, const uint64_t *counts, double *shares);

#endif
