/* papi profile: where a command's costs lie, by function and by source line. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "cli/commands/profile/output.h"
#include "cli/launch/child.h"
#include "cli/launch/destination.h"
#include "cli/launch/simulable.h"
#include "cli/profiling/simulated/simulated.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "sources/simulation.h"

/* Time is what users ask about, and every machine can sample it. The other two need no model. */
#define SAMPLED_BY_DEFAULT "task-clock"
#define SIMULATED_BY_DEFAULT "PAPI_TOT_INS,PAPI_FP_OPS"

struct session {
    struct profile_options options;
    struct address_counts counts;
    struct code_profile profile;
    struct region_files regions;
    struct results_output output;
};

static int give_up(int status)
{
    complain("%s", error_sentence());
    return status;
}

static bool plan_events(struct session *session)
{
    struct profile_options *options = &session->options;
    struct typed_events *events = &options->events;
    const char *defaults = options->simulates ? SIMULATED_BY_DEFAULT : SAMPLED_BY_DEFAULT;
    if (events->count ? !typed_events_check(events)
                      : !typed_events_take(events, defaults, MAX_PROFILED_EVENTS))
        return false;
    for (size_t i = 0; i < events->count; i++)
        if (!address_counts_add_event(&session->counts, events->names[i]))
            return false;
    return options->simulates ? simulated_check_events(&session->counts)
                              : sampling_check_events(&session->counts, &options->sampling);
}

static bool counts_any_event(const struct address_counts *counts)
{
    for (size_t i = 0; i < counts->event_count; i++)
        if (!counts->events[i].cause)
            return true;
    return false;
}

static void explain_lack_of_events(const struct session *session, bool has_chosen_events)
{
    const bool simulates = session->options.simulates;
    for (size_t i = 0; i < session->counts.event_count; i++)
        complain("cannot %s %s: %s", simulates ? "simulate" : "sample",
                 session->counts.events[i].name, session->counts.events[i].cause);
    if (simulates)
        return;
    if (has_chosen_events)
        complain("without -e, it samples CPU time, which needs no PMU");
    if (!simulation_obstacle())
        complain("`papi profile --sim` simulates instructions, branches, flops and caches, and "
                 "needs neither a PMU nor perf_event");
}

static bool run_command(struct session *session)
{
    const struct profile_options *options = &session->options;
    launcher_ask(&session->regions.launch);
    if (!results_output_open(&session->output, "profile", options->format, options->output,
                             &session->regions.launch))
        return false;
    child_hold_signals();
    /* In every format, since the size of the environment moves simulated counts. */
    if (!region_files_prepare(&session->regions) || !region_files_begin_run(&session->regions, 0))
        return false;
    return options->simulates
               ? simulated_run(&session->counts, options->command)
               : sampling_run(&session->counts, &options->sampling, options->command);
}

static bool report_on(struct session *session, time_t started)
{
    if (!region_files_collect(&session->regions))
        complain("%s", error_sentence());
    const struct profile_report report = {.profile = &session->profile,
                                          .command = session->options.command,
                                          .launch = &session->regions.launch,
                                          .started = started};
    FILE *stream = session->output.stream;
    destination_gather(stream, report.launch);
    /* The text seldom shows lines of the system's libraries. */
    const enum wanted_lines lines =
        session->options.format == RESULTS_TEXT ? LINES_OF_USERS_OBJECTS : LINES_OF_ALL_OBJECTS;
    return code_profile_build(&session->profile, &session->counts, lines) &&
           profile_write(stream, &session->options, &report, &session->regions) &&
           results_output_finish(&session->output);
}

static int measure(struct session *session)
{
    if (!command_initialise_library())
        return EXIT_CANNOT_LAUNCH;
    const bool has_chosen_events = session->options.events.count;
    const int refusal = has_chosen_events ? EXIT_USAGE : EXIT_CANNOT_LAUNCH;
    if (!plan_events(session))
        return give_up(refusal);
    if (!counts_any_event(&session->counts)) {
        explain_lack_of_events(session, has_chosen_events);
        return refusal;
    }

    const time_t started = time(NULL);
    const struct command_run *run = &session->counts.run;
    const bool is_counted = run_command(session);
    int own_status = EXIT_SUCCESS;
    if (run->exec_failure)
        complain("cannot run \"%s\": %s", session->options.command[0], strerror(run->exec_failure));
    else if (!is_counted || !report_on(session, started))
        own_status = give_up(EXIT_CANNOT_LAUNCH);
    return run->status ? child_exit_code(run->status) : own_status;
}

static int run(int argc, char **argv)
{
    static struct session session;
    if (!profile_options_read(&session.options, argc, argv))
        return give_up(EXIT_USAGE);
    if (session.options.simulates && !prepare_to_simulate())
        return EXIT_CANNOT_LAUNCH;

    const int status = measure(&session);
    const int ending = session.counts.run.status;
    results_output_abandon(&session.output);
    region_files_free(&session.regions);
    code_profile_free(&session.profile);
    address_counts_free(&session.counts);
    typed_events_free(&session.options.events);
    PAPI_shutdown();
    if (WIFSIGNALED(ending))
        die_of_signal(WTERMSIG(ending));
    return status;
}

const struct command profile_command = {
    .name = "profile",
    .summary = "show the functions and source lines in which a command spends its time",
    .help = "Usage: papi profile [OPTION...] [--] COMMAND [ARGUMENT...]\n"
            "\n"
            "Runs the command as it is, with its threads, children and ranks, and shows its costs\n"
            "by function and by source line. It samples CPU time, which needs no PMU. For source\n"
            "lines, build the program with -g.\n"
            "      --sim               count exactly in the simulator, and split the flops by\n"
            "                          precision and vector width\n"
            "  -e, --events EVENT,...  profile these; the first one orders the functions\n"
            "  -F, --rate N            take N samples in a second of work, instead of 1000\n"
            "  -c, --period N          take a sample every N events, or N nanoseconds of CPU time\n"
            "  -n, --top N             show N functions in the text\n"
            "  -f, --format FORMAT     text, json, html or callgrind; else as the output is named\n"
            "  -o, --output FILE       write there, or with - to stdout; under mpirun, %r in the\n"
            "                          name stands for the rank\n"
            "Without -o, text and JSON go to stderr, the page to papi-profile.html, and callgrind\n"
            "to callgrind.out.papi. The exit status is the command's, or 125 if counting or\n"
            "writing fails, 126 if the command cannot be executed, and 127 if it is not found.\n"
            "\n"
            "Examples:\n"
            "  papi profile -- ./solver input.dat\n"
            "  papi profile --sim -- ./solver\n"
            "  papi profile --sim -e PAPI_L1_DCM -o misses.html -- ./solver\n"
            "  papi profile -o callgrind.out.solver -- mpirun -n 4 ./solver\n",
    .run = run,
};
