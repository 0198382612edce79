#include "cli/launch/simulable.h"

#include "cli/metrics/descriptor.h"
#include "cli/ui/command.h"
#include "sources/simulation.h"

bool prepare_to_simulate(void)
{
    const char *obstacle = simulation_is_running() ? NULL : simulation_stand_in();
    return !obstacle || complain("%s", obstacle);
}

static bool is_measured(unsigned code)
{
    return count_label_of_event((int)code) == COUNT_MEASURED;
}

const char *objection_to_simulating(const PAPI_event_info_t *event)
{
    /* The library knows best why an event has no kind, and what can stand for one of the CPU's. */
    const int kind = papillon_event_kind((int)event->event_code);
    if (kind < 0 || kind == PAPILLON_KIND_HARDWARE)
        return NULL;
    if (event->component_index == PAPI_get_component_index("sde"))
        return "only the process that registers it can read it. Count it in that program, with "
               "regions or a set.";
    /* A user's own event may mix simulated terms with the kernel's. */
    bool measures = is_measured(event->event_code);
    for (unsigned i = 0; i < event->count; i++)
        measures = measures || is_measured(event->code[i]);
    return measures ? "the kernel would count the simulator's own work. Count it without --sim."
                    : NULL;
}
