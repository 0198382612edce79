#include "cli/commands/stat/counters.h"

#include "cli/support/basics.h"

static bool is_empty(const struct plan *plan)
{
    return PAPI_num_events(plan->set) == 0;
}

bool counters_start(const struct plan *plan, pid_t child)
{
    return is_empty(plan) || plan->following->start(plan->set, child);
}

int counters_seconds_between_reads(const struct plan *plan)
{
    for (size_t i = 0; i < plan->event_count; i++) {
        const struct planned_event *event = &plan->events[i];
        if (planned_event_has_counter(event) && event->descriptor.scope == PAPILLON_SCOPE_HOST &&
            !event->descriptor.is_level)
            return 5;
    }
    return 0;
}

void counters_refresh(const struct plan *plan, long long *values)
{
    PAPI_read(plan->set, values);
}

bool counters_stop(const struct plan *plan, long long *values, double *shares)
{
    if (is_empty(plan))
        return true;
    const int result = PAPI_stop(plan->set, values);
    if ((result != PAPI_PARTIAL && result != PAPI_OK) ||
        papillon_coverage(plan->set, shares) != PAPI_OK)
        return false;
    return plan->control_slot < 0 || values[plan->control_slot] > 0 ||
           REFUSE("%s", plan->following->cause_of_no_count);
}

static bool start_hardware_events(const struct plan *plan, int set)
{
    for (size_t i = 0; i < plan->event_count; i++) {
        const struct planned_event *event = &plan->events[i];
        if (planned_event_has_counter(event) &&
            papillon_event_kind(event->code) == PAPILLON_KIND_HARDWARE &&
            PAPI_add_event(set, event->code) != PAPI_OK)
            return false;
    }
    return PAPI_num_events(set) == 0 || PAPI_start(set) == PAPI_OK;
}

static void discard(int set)
{
    PAPI_stop(set, NULL);
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
}

/* The library refuses to start a multiplexed set that the running ones would starve. */
bool counters_fit_twice(const struct plan *plan)
{
    int held = PAPI_NULL;
    int multiplexed = PAPI_NULL;
    const bool fit = PAPI_create_eventset(&held) == PAPI_OK &&
                     PAPI_create_eventset(&multiplexed) == PAPI_OK &&
                     PAPI_set_multiplex(multiplexed) == PAPI_OK &&
                     start_hardware_events(plan, held) && start_hardware_events(plan, multiplexed);
    discard(multiplexed);
    discard(held);
    return fit;
}
