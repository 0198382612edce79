/* papi stat: counts a command, with its threads and children. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands/stat/counters.h"
#include "cli/commands/stat/output.h"
#include "cli/launch/child.h"
#include "cli/launch/destination.h"
#include "cli/launch/scratch.h"
#include "cli/launch/simulable.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "sources/simulation.h"

struct session {
    struct stat_options options;
    struct plan plan;
    struct region_files regions;
    struct executions executions;
    char *scratch; /* the file that following the program needs, or NULL */
    FILE *output;
};

static int give_up(int status)
{
    complain("%s", error_sentence());
    return status;
}

static bool pass_events_on(const struct plan *plan)
{
    char *names = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&names, &length);
    if (!stream)
        return REFUSE_NO_MEMORY();
    const char *separator = "";
    for (size_t i = 0; i < plan->event_count; i++) {
        if (planned_event_has_counter(&plan->events[i]) || plan->events[i].is_for_regions) {
            fprintf(stream, "%s%s", separator, plan->events[i].name);
            separator = ",";
        }
    }
    /* Without multiplexing, the regions would drop some events, or hold every counter. */
    const bool is_passed = fclose(stream) == 0 && names
                               ? region_files_choose_events(names, !counters_fit_twice(plan))
                               : REFUSE_NO_MEMORY();
    free(names);
    return is_passed;
}

static bool prepare(struct session *session)
{
    launcher_ask(&session->regions.launch);
    session->output = destination_open(session->options.output, &session->regions.launch);
    if (!session->output)
        return false;
    child_hold_signals();
    return (!session->plan.has_chosen_events || pass_events_on(&session->plan)) &&
           region_files_prepare(&session->regions) &&
           session->plan.following->prepare(session->plan.set, &session->scratch);
}

static bool print(struct session *session)
{
    if (!region_files_collect(&session->regions))
        complain("%s", error_sentence());
    const struct stat_results results = {session->options.command, &session->plan,
                                         &session->executions, &session->regions};
    FILE *stream = session->output;
    destination_gather(stream, &session->regions.launch);
    const bool is_built =
        (session->options.writes_json ? stat_print_json : stat_print_text)(stream, &results);
    return destination_finish(&session->output, "counts") && is_built;
}

static int measure(struct session *session)
{
    if (!command_initialise_library())
        return EXIT_CANNOT_LAUNCH;
    if (!plan_make(&session->plan, &session->options))
        return give_up(EXIT_USAGE);
    if (!prepare(session))
        return give_up(EXIT_CANNOT_LAUNCH);

    struct executions *executions = &session->executions;
    executions->wanted = session->options.repeats;
    int own_status = EXIT_SUCCESS;
    if (!executions_perform(executions, &session->plan, &session->regions,
                            session->options.command))
        own_status = give_up(EXIT_CANNOT_LAUNCH);
    if (executions->count && !print(session))
        own_status = give_up(EXIT_CANNOT_LAUNCH);
    return executions->status ? child_exit_code(executions->status) : own_status;
}

/* Repeats that were cut short must not pass for a success. */
static int fatal_signal(const struct executions *executions)
{
    if (WIFSIGNALED(executions->status))
        return WTERMSIG(executions->status);
    return executions->status == 0 && executions->count && executions->count < executions->wanted
               ? child_interruption()
               : 0;
}

static int run(int argc, char **argv)
{
    static struct session session;
    if (!stat_options_read(&session.options, argc, argv))
        return give_up(EXIT_USAGE);

    if (session.options.simulates && !prepare_to_simulate())
        return EXIT_CANNOT_LAUNCH;
    session.plan.following = following_choose();

    const int status = measure(&session);
    destination_abandon(session.output);
    if (session.scratch)
        simulation_stop_following();
    scratch_remove(session.scratch);
    region_files_free(&session.regions);
    executions_free(&session.executions);
    plan_free(&session.plan);
    typed_events_free(&session.options.events);
    PAPI_shutdown();
    const int signal = fatal_signal(&session.executions);
    if (signal)
        die_of_signal(signal);
    return status;
}

const struct command stat_command = {
    .name = "stat",
    .summary = "count a command, with its threads and children",
    .help = "Usage: papi stat [OPTION...] [--] COMMAND [ARGUMENT...]\n"
            "\n"
            "Runs the command as it is, and prints its counts, the metrics that follow from them,\n"
            "and its regions if it has any. Events that do not fit together are multiplexed.\n"
            "  -e, --events EVENT,...  count these; `papi list` shows the names\n"
            "  -g, --group GROUP,...   count these groups, by name or path; see `papi groups`\n"
            "  -r, --repeats N         run it N times, and show the mean and the spread\n"
            "      --sim               simulate the counters, which needs no PMU\n"
            "  -o, --output FILE       write there, or with - to stdout, and not to stderr;\n"
            "                          under mpirun, %r in the name stands for the rank\n"
            "      --format text|json\n"
            "The exit status is the command's, or 125 if counting or writing fails, 126 if the\n"
            "command cannot be executed, and 127 if it is not found.\n"
            "\n"
            "Examples:\n"
            "  papi stat -- ./solver input.dat\n"
            "  papi stat -g flops,caches -r 5 -- ./solver\n"
            "  papi stat -e page-faults,io:::wchar,memory:::peak -- ./solver\n"
            "  papi stat --sim -e PAPI_TOT_INS --format json -o counts.json -- ./solver\n"
            "  papi stat -- mpirun -n 4 ./solver\n",
    .run = run,
};
