#include "cli/commands/roofline/methods.h"

#include <stdio.h>

#include "cli/commands/roofline/counting.h"
#include "cli/profiling/sampling/sampling.h"
#include "cli/ui/command.h"

static void keep(char cause[ERROR_SENTENCE_SIZE], const char *text)
{
    snprintf(cause, ERROR_SENTENCE_SIZE, "%s", text ? text : "");
}

bool methods_find(struct methods *methods, struct address_counts *timed)
{
    *methods = (struct methods){.cannot_simulate = simulation_obstacle()};
    if (!counting_choose_counters(&methods->counters))
        keep(methods->cannot_count_regions, error_sentence());
    if (*methods->cannot_count_regions || !counting_can_be_sampled(&methods->counters))
        keep(methods->cannot_count_functions, error_sentence());
    if (!address_counts_add_event(timed, CPU_TIME_EVENT) ||
        !sampling_check_events(timed, &(struct sampling_options){.rate = DEFAULT_SAMPLE_RATE}))
        return false;
    keep(methods->cannot_time_functions, timed->events[0].cause);
    return true;
}

bool methods_suit_process(void)
{
    struct launch launch;
    launcher_ask(&launch);
    if (simulation_is_running())
        return complain("it needs the program's real time, so it cannot run inside `papi sim`. "
                        "--sim and --cache choose the simulator for the second run.");
    if (launch.size > 1 || (launch.kind != LAUNCH_NONE && launch.rank > 0))
        return complain(
            "it cannot run as one of several ranks, which can start MPI only once. Put "
            "the launcher inside, on one host: `papi roofline -- mpirun -n 4 ./solver`.");
    return true;
}

static const char *cannot_count(const struct methods *methods, bool for_regions)
{
    return for_regions ? methods->cannot_count_regions : methods->cannot_count_functions;
}

bool methods_need_simulator(const struct methods *methods, const struct roofline_options *options,
                            bool for_regions)
{
    return options->simulates || *cannot_count(methods, for_regions);
}

bool methods_suffice(const struct methods *methods, const struct roofline_options *options,
                     bool for_regions)
{
    const char *remedy = options->wants_functions ? "" : "the program marks no regions, and ";
    if (!for_regions && *methods->cannot_time_functions) {
        complain("%sfunctions cannot be timed here: %s", remedy, methods->cannot_time_functions);
        return complain("regions need no perf_event for their time. Mark the kernels with "
                        "PAPI_hl_region_begin and PAPI_hl_region_end.");
    }
    if (!methods->cannot_simulate || !methods_need_simulator(methods, options, for_regions))
        return true;
    if (!options->simulates)
        complain("%sthe counters cannot count flops and bytes%s: %s", for_regions ? "" : remedy,
                 for_regions ? "" : " by function", cannot_count(methods, for_regions));
    return complain("flops and bytes cannot be simulated: %s", methods->cannot_simulate);
}
