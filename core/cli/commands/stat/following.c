#include "cli/commands/stat/following.h"

#include <unistd.h>

#include "cli/launch/scratch.h"
#include "cli/metrics/descriptor.h"
#include "sources/simulation.h"

/*
 * Multiplexed even if the events fit: such counters yield to the program's own, and tell for how
 * long. Attached from the start, so that an event which cannot follow a child is refused.
 */
static bool configure_kernel(int set)
{
    PAPI_option_t inherit = {.inherit = {set, PAPI_INHERIT_ALL}};
    return PAPI_set_multiplex(set) == PAPI_OK &&
           PAPI_attach(set, (unsigned long)getpid()) == PAPI_OK &&
           PAPI_set_opt(PAPI_INHERIT, &inherit) == PAPI_OK;
}

static const char *no_objection(const PAPI_event_info_t *event)
{
    (void)event;
    return NULL;
}

static bool prepare_nothing(int set, char **scratch)
{
    (void)set, (void)scratch;
    return true;
}

static bool start_in_kernel(int set, pid_t child)
{
    return PAPI_detach(set) == PAPI_OK && PAPI_attach(set, (unsigned long)child) == PAPI_OK &&
           papillon_start_at_exec(set) == PAPI_OK;
}

static const struct following through_kernel = {
    .heading = "Counts of",
    .time_remark = "",
    .shows_cpu_times = true,
    .default_groups = "os,ipc,branches",
    .lists_refused_defaults = true,
    .fallback_group = "os",
    .control_event = "page-faults",
    .cause_of_no_count =
        "the kernel does not count a program that changes its user or group, gains "
        "capabilities, or cannot be read. Run `papi stat` as the program's user.",
    .configure = configure_kernel,
    .objection_to = no_objection,
    .prepare = prepare_nothing,
    .start = start_in_kernel,
};

static bool configure_nothing(int set)
{
    (void)set;
    return true;
}

static bool is_measured(unsigned code)
{
    return count_label_of_event((int)code) == COUNT_MEASURED;
}

static const char *object_to_measuring(const PAPI_event_info_t *event)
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

static bool prepare_simulator(int set, char **scratch)
{
    *scratch = scratch_create();
    return *scratch && simulation_follow_programs(set, *scratch);
}

static bool start_in_simulator(int set, pid_t child)
{
    (void)child;
    return PAPI_start(set) == PAPI_OK;
}

static const struct following through_simulator = {
    .is_simulated = true,
    .heading = "Simulated counts of",
    .time_remark = "in the simulator",
    .default_groups = "ipc,branches,flops,caches",
    .control_event = "instructions",
    .cause_of_no_count = "the simulator could not start the program.",
    .configure = configure_nothing,
    .objection_to = object_to_measuring,
    .prepare = prepare_simulator,
    .start = start_in_simulator,
};

const struct following *following_choose(void)
{
    return simulation_is_running() ? &through_simulator : &through_kernel;
}
