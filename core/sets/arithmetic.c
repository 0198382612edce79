#include "sets/arithmetic.h"

static double share_of(const struct request *request, const uint64_t *counts, size_t counter)
{
    if (!request->multiplexed)
        return 1;
    const uint64_t enabled = counts[request->count + counter];
    const uint64_t running = counts[2 * (size_t)request->count + counter];
    return running >= enabled ? 1 : (double)running / (double)enabled;
}

const char *arithmetic_values(const struct request *request, const uint64_t *counts,
                              const long long *bias, long long *values)
{
    const char *never_ran = NULL;
    for (size_t i = 0, event = 0; i < request->count; event++) {
        const double share = share_of(request, counts, i);
        if (share == 0)
            never_ran = request->counters[i].label;
        int64_t sum = 0;
        do {
            sum += request->counters[i].weight * (int64_t)counts[i];
        } while (++i < request->count && !request->counters[i].begins_event);

        /* The terms of a difference are not read at the same instant, and some speculate. */
        if (sum < 0 || share == 0)
            sum = 0;
        else if (share < 1)
            sum = (int64_t)((double)sum / share + 0.5);
        values[event] = arithmetic_add(sum, bias ? bias[event] : 0);
    }
    return never_ran;
}

void arithmetic_coverage(const struct request *request, const uint64_t *counts, double *shares)
{
    for (size_t i = 0; i < request->count; i++)
        if (request->counters[i].begins_event)
            *shares++ = share_of(request, counts, i);
}
