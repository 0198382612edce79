#include "sets/state.h"

#include "system/error.h"

int32_t set_position_of(const struct event_set *set, int code)
{
    for (uint32_t i = 0; i < set->event_count; i++)
        if (set->codes[i] == code)
            return (int32_t)i;
    return -1;
}

int set_require_stopped(const struct event_set *set)
{
    if (set_is_running(set))
        return FAIL(PAPI_EISRUN, "This call needs a stopped set. Stop it first.");
    return PAPI_OK;
}

bool request_next_is_level(const struct request *request, size_t *counter)
{
    const struct wanted_counter *first = &request->counters[*counter];
    bool is_level = first->is_level;
    do
        is_level |= request->counters[*counter].is_level && !first->combination;
    while (++*counter < request->count && !request->counters[*counter].begins_event);
    return is_level;
}
