/* papi roofline: what bounds each kernel of a command, and how near it comes to that bound. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands/roofline/counting.h"
#include "cli/commands/roofline/findings.h"
#include "cli/commands/roofline/judging.h"
#include "cli/commands/roofline/methods.h"
#include "cli/commands/roofline/output.h"
#include "cli/launch/child.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"

struct session {
    struct roofline_options options;
    struct methods methods;
    struct counting counting;
    struct streams streams;
    struct results_output output;
    struct run plain, second;
    struct timeline timeline;
    struct collection regions;     /* of the plain run, for the page */
    struct ceilings of_one_thread; /* which has no threads until it is known */
    struct roofline roofline;
    sigset_t inherited_mask;
    int ending; /* as from waitpid: how this process is to end, unless it fails itself */
};

static bool give_up(void)
{
    return complain("%s", error_sentence());
}

/* Between the runs there is nothing to clean up, so a signal can end the measuring at once. */
static bool get_ceilings(void *context, uint32_t threads, struct ceilings *ceilings)
{
    struct session *session = context;
    if (threads == 1 && session->of_one_thread.threads) {
        *ceilings = session->of_one_thread;
        return true;
    }
    sigset_t held, open = session->inherited_mask;
    sigaddset(&open, SIGPIPE);
    sigprocmask(SIG_SETMASK, &open, &held);
    const bool has_them = ceilings_get(threads, session->options.measures_again, ceilings);
    sigprocmask(SIG_SETMASK, &held, NULL);
    return has_them;
}

static bool is_interrupted(struct session *session)
{
    const int signal = child_interruption();
    if (signal && !session->ending)
        session->ending = W_EXITCODE(0, signal);
    return signal;
}

static void tell_ending(const char *which, int status)
{
    if (WIFSIGNALED(status))
        complain("the %s run ended by signal %d (%s), so there is no verdict", which,
                 WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        complain("the %s run ended with status %d, so there is no verdict", which,
                 WEXITSTATUS(status));
}

static bool has_executed(const struct session *session, const struct command_run *run)
{
    return !run->exec_failure || complain("cannot run \"%s\": %s", session->options.command[0],
                                          strerror(run->exec_failure));
}

static bool time_command(struct session *session)
{
    const struct roofline_options *options = &session->options;
    const struct run_request request = {options->command, &session->streams,
                                        !options->wants_functions};
    const struct command_run *run = &session->plain.counts.run;
    complain("run 1 of 2 takes the time");
    session->roofline.started = time(NULL);
    const bool has_run = run_plainly(&session->plain, &request, &session->timeline,
                                     options->format == RESULTS_HTML ? &session->regions : NULL);
    session->ending = run->status;
    if (!has_executed(session, run))
        return false;
    if (run->status)
        tell_ending("first", run->status);
    session->roofline.has_regions = session->plain.regions.tree.count > 0;
    return !is_interrupted(session) && !run->status && (has_run || give_up());
}

/* The library knows the simulator's events only if it is initialised with one to ask. */
static bool turn_to_simulator(struct session *session)
{
    struct cache_shape *caches = session->roofline.caches;
    memcpy(caches, session->options.caches, sizeof session->options.caches);
    if (!session->options.has_chosen_l3) {
        struct ceilings ceilings;
        if (!get_ceilings(session, 1, &ceilings))
            return give_up();
        session->of_one_thread = ceilings;
        session->roofline.models_part_of_l3 = counting_fit_caches(caches, &ceilings);
    }
    counting_choose_simulator(&session->counting, caches);
    PAPI_shutdown();
    const char *obstacle = simulation_stand_in_with(caches);
    return obstacle ? complain("%s", obstacle) : command_initialise_library();
}

static bool count_work(struct session *session)
{
    const struct roofline_options *options = &session->options;
    const bool has_regions = session->roofline.has_regions;
    const struct run_request request = {options->command, &session->streams, has_regions};
    const struct command_run *run = &session->second.counts.run;
    session->counting = session->methods.counters;
    if (!methods_suffice(&session->methods, options, has_regions) ||
        (methods_need_simulator(&session->methods, options, has_regions) &&
         !turn_to_simulator(session)))
        return false;
    complain("run 2 of 2 counts flops and bytes%s; its output is hidden",
             session->counting.is_simulated ? " in the simulator, which is slower" : "");
    const bool has_run = run_counting(&session->second, &request, &session->counting);
    if (is_interrupted(session) || !has_executed(session, run))
        return false;
    if (run->status || !has_run)
        streams_show_errors(&session->streams);
    if (run->status && session->streams.input == INPUT_TERMINAL)
        complain(
            "the second run has no terminal to read from. Give any input as a file or a pipe.");
    if (WIFSIGNALED(run->status) || child_exit_code(run->status) == EXIT_CANNOT_LAUNCH) {
        tell_ending("second", run->status);
        return false;
    }
    session->ending = run->status;
    return has_run || give_up();
}

static uint32_t count_cpus(void)
{
    cpu_set_t allowed;
    return (uint32_t)(sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : sysconf(_SC_NPROCESSORS_ONLN));
}

static bool write_results(struct session *session)
{
    FILE *stream = session->output.stream;
    if (session->options.format == RESULTS_JSON)
        return roofline_write_json(stream, &session->roofline);
    if (session->options.format == RESULTS_HTML)
        return roofline_write_page(stream, &session->roofline, &session->plain.counts,
                                   &session->regions);
    roofline_write_text(stream, &session->roofline);
    return true;
}

static bool prepare(struct session *session)
{
    const struct roofline_options *options = &session->options;
    if (!methods_suit_process() || !command_initialise_library())
        return false;
    if (!methods_find(&session->methods, &session->plain.counts))
        return give_up();
    if (!methods_suffice(&session->methods, options, !options->wants_functions))
        return false;
    if (!ceilings_check_given())
        return give_up();
    struct launch launch;
    launcher_ask(&launch);
    if (!results_output_open(&session->output, "roofline", options->format, options->output,
                             &launch))
        return give_up();
    sigprocmask(SIG_BLOCK, NULL, &session->inherited_mask);
    child_hold_signals();
    return true;
}

static bool conclude(struct session *session)
{
    return (find_kernels(&session->roofline, &session->plain, &session->timeline, &session->second,
                         &session->counting) &&
            judge_kernels(&session->roofline, count_cpus(), get_ceilings, session) &&
            write_results(session) && results_output_finish(&session->output)) ||
           give_up();
}

static int run(int argc, char **argv)
{
    static struct session session = {.regions.keeps_each_process = true};
    roofline_options_read(&session.options, argc, argv);
    session.roofline.command = session.options.command;
    streams_init(&session.streams);
    const bool is_done =
        prepare(&session) && time_command(&session) && count_work(&session) && conclude(&session);

    results_output_abandon(&session.output);
    streams_free(&session.streams);
    run_free(&session.plain);
    run_free(&session.second);
    timeline_free(&session.timeline);
    collection_free(&session.regions);
    roofline_free(&session.roofline);
    PAPI_shutdown();
    if (WIFSIGNALED(session.ending))
        die_of_signal(WTERMSIG(session.ending));
    if (session.ending)
        return child_exit_code(session.ending);
    return is_done ? EXIT_SUCCESS : EXIT_CANNOT_LAUNCH;
}

const struct command roofline_command = {
    .name = "roofline",
    .summary = "tell what bounds each kernel of a command: compute, a cache or memory",
    .help = "Usage: papi roofline [OPTION...] [--] COMMAND [ARGUMENT...]\n"
            "\n"
            "Runs the command twice: for its time, and then for its flops and bytes, with the\n"
            "counters or else in the simulator. It compares each region, or without regions each\n"
            "costly function, with this machine's peak flops and bandwidths, which it measures\n"
            "once and keeps. To tell inlined functions apart, build the program with -g.\n"
            "      --functions         judge functions, even if the program marks regions\n"
            "      --sim               simulate, even if the counters can count\n"
            "      --cache NAME=SIZE[,WAYS[,LINE]]\n"
            "                          simulate with this shape of L1D, L1I, L2 or L3\n"
            "      --measure-again     measure the ceilings again, and keep the new ones\n"
            "  -f, --format FORMAT     text, json or html; else as the output is named\n"
            "  -o, --output FILE       write there, or with - to stdout\n"
            "Without -o, text and JSON go to stderr, and the page to papi-roofline.html. The exit\n"
            "status is the command's, or 125 if counting or writing fails, 126 if the command\n"
            "cannot be executed, and 127 if it is not found.\n"
            "\n"
            "Examples:\n"
            "  papi roofline -- ./solver input.dat\n"
            "  papi roofline -o roofline.html -- ./solver\n"
            "  papi roofline --functions -- mpirun -n 4 ./solver\n",
    .run = run,
};
