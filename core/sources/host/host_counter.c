#include "sources/host/host_counter.h"

/* The fastest rate is only a judgement, and no counter that has one wraps within this time. */
enum { SAFE_SECONDS = 60 };

static bool may_hide_a_wrap(const struct host_counter *counter, uint64_t rise, int64_t elapsed)
{
    const double seconds = (double)elapsed / 1e9;
    return seconds > SAFE_SECONDS &&
           (double)rise + (double)counter->limit <= seconds * (double)counter->fastest_rate;
}

enum host_fault host_counter_gain(const struct host_counter *counter, uint64_t before, uint64_t now,
                                  int64_t elapsed, uint64_t *gain)
{
    const enum host_behaviour behaviour = counter->behaviour;
    if (behaviour == HOST_SATURATES && now == counter->limit)
        return HOST_SATURATED;
    uint64_t rise = now - before;
    if (now < before) {
        rise += counter->limit;
        const bool has_wrapped = before < counter->limit &&
                                 (behaviour == HOST_WRAPS ||
                                  (behaviour == HOST_WRAPS_OR_RESETS && rise < counter->limit / 2));
        if (!has_wrapped)
            return HOST_RESET;
    }
    if (behaviour == HOST_WRAPS && may_hide_a_wrap(counter, rise, elapsed))
        return HOST_READ_TOO_SELDOM;
    *gain = counter->factor ? rise * counter->factor : rise;
    return HOST_NO_FAULT;
}
