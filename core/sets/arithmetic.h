/* From two snapshots to the values of a set's events: differences, scaling and weighted sums. */
#ifndef SETS_ARITHMETIC_H
#define SETS_ARITHMETIC_H

#include "sets/set.h"

/* The bias may be NULL. Returns the name of an event that never ran, or NULL if all did. */
const char *arithmetic_values(const struct request *request, const uint64_t *origin,
                              const uint64_t *totals, const long long *bias, long long *values);

/* The share of the time for which each event held a counter. */
void arithmetic_coverage(const struct request *request, const uint64_t *origin,
                         const uint64_t *totals, double *shares);

#endif
