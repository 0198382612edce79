#include "cli/commands/stat/following.h"

#include <unistd.h>

#include "cli/launch/scratch.h"
#include "cli/launch/simulable.h"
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
    .objection_to = objection_to_simulating,
    .prepare = prepare_simulator,
    .start = start_in_simulator,
};

const struct following *following_choose(void)
{
    return simulation_is_running() ? &through_simulator : &through_kernel;
}
