#include "sets/arithmetic.h"

/* A reset clears no time in the kernel, so the share comes from differences too. */
static double share_of(const struct request *request, const uint64_t *origin,
                       const uint64_t *totals, size_t counter)
{
    if (!request->multiplexed)
        return 1;
    const size_t enabled_at = request->count + counter;
    const size_t running_at = request->count + enabled_at;
    const uint64_t enabled = totals[enabled_at] - origin[enabled_at];
    const uint64_t running = totals[running_at] - origin[running_at];
    return running >= enabled ? 1 : (double)running / (double)enabled;
}

const char *arithmetic_values(const struct request *request, const uint64_t *origin,
                              const uint64_t *totals, const long long *bias, long long *values)
{
    const char *never_ran = NULL;
    for (size_t i = 0, event = 0; i < request->count; event++) {
        const double share = share_of(request, origin, totals, i);
        if (share == 0)
            never_ran = request->counters[i].label;
        int64_t sum = 0;
        do {
            sum += request->counters[i].weight * (int64_t)(totals[i] - origin[i]);
        } while (++i < request->count && !request->counters[i].begins_event);

        /* The terms of a difference are not read at the same instant, and some speculate. */
        if (sum < 0 || share == 0)
            sum = 0;
        else if (share < 1)
            sum = (int64_t)((double)sum / share + 0.5);
        values[event] = (long long)((uint64_t)sum + (uint64_t)(bias ? bias[event] : 0));
    }
    return never_ran;
}

void arithmetic_coverage(const struct request *request, const uint64_t *origin,
                         const uint64_t *totals, double *shares)
{
    for (size_t i = 0; i < request->count; i++)
        if (request->counters[i].begins_event)
            *shares++ = share_of(request, origin, totals, i);
}
