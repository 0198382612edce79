/* From what the counters counted to the values of a set's events: weighted sums and scaling. */
#ifndef SETS_ARITHMETIC_H
#define SETS_ARITHMETIC_H

#include "sets/set.h"

/* Wraps around: one operand is the program's, and may be anything. */
static inline long long arithmetic_add(long long left, long long right)
{
    long long sum;
    __builtin_add_overflow(left, right, &sum);
    return sum;
}

/* The bias may be NULL. Returns the name of an event that never ran, or NULL if all did. */
const char *arithmetic_values(const struct request *request, const uint64_t *counts,
                              const long long *bias, long long *values);

/* The share of the time for which each event held a counter. */
void arithmetic_coverage(const struct request *request, const uint64_t *counts, double *shares);

#endif
