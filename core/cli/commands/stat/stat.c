/* papi stat: counts a command, with its threads and children. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands/stat/child.h"
#include "cli/commands/stat/output.h"
#include "cli/commands/stat/scratch.h"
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

/* Each "%r" becomes the rank, so that the ranks of a job can have a file each. */
static bool name_output(char path[PATH_MAX], const char *pattern, const struct launch *launch)
{
    size_t length = 0;
    for (; *pattern && length < PATH_MAX; pattern++) {
        if (launch->rank != NO_RANK && strncmp(pattern, "%r", 2) == 0) {
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%d", launch->rank);
            pattern++;
        } else {
            path[length++] = *pattern;
        }
    }
    if (length >= PATH_MAX)
        return false;
    path[length] = '\0';
    return true;
}

/* Before the run, so that a bad path does not cost it. */
static bool open_output(struct session *session)
{
    const char *pattern = session->options.output;
    if (!pattern || strcmp(pattern, "-") == 0) {
        session->output = pattern ? stdout : stderr;
        return true;
    }
    char path[PATH_MAX];
    if (!name_output(path, pattern, &session->regions.launch))
        return REFUSE("cannot write to %.300s: %s.", pattern, strerror(ENAMETOOLONG));
    session->output = fopen(path, "we");
    return session->output || REFUSE("cannot write to %.300s: %s.", path, strerror(errno));
}

static bool prepare(struct session *session)
{
    launcher_ask(&session->regions.launch);
    if (!open_output(session))
        return false;
    child_hold_signals();
    return region_files_prepare(&session->regions, &session->plan) &&
           session->plan.following->prepare(session->plan.set, &session->scratch);
}

/* A network file system may tell of a full disk only at the close. */
static bool finish_output(struct session *session)
{
    FILE *stream = session->output;
    session->output = NULL;
    bool is_written = fflush(stream) == 0 && !ferror(stream);
    clearerr(stream);
    if (stream != stdout && stream != stderr && fclose(stream) != 0)
        is_written = false;
    return is_written || REFUSE("cannot write the counts: %s.", strerror(errno));
}

static bool print(struct session *session)
{
    if (!region_files_collect(&session->regions))
        complain("%s", error_sentence());
    const struct stat_results results = {session->options.command, &session->plan,
                                         &session->executions, &session->regions};
    FILE *stream = session->output;
    /* In one piece, since the ranks of a job share the stream. */
    static char buffer[1 << 16];
    if (session->regions.launch.size > 1)
        setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    const bool is_built =
        (session->options.writes_json ? stat_print_json : stat_print_text)(stream, &results);
    return finish_output(session) && is_built;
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

    /* With a simulator to ask, the library itself knows what each event means there. */
    const char *obstacle =
        session.options.simulates && !simulation_is_running() ? simulation_stand_in() : NULL;
    if (obstacle) {
        complain("%s", obstacle);
        return EXIT_CANNOT_LAUNCH;
    }
    session.plan.following = following_choose();

    const int status = measure(&session);
    if (session.output && session.output != stdout && session.output != stderr)
        fclose(session.output);
    if (session.scratch)
        simulation_stop_following();
    scratch_remove(session.scratch);
    region_files_free(&session.regions);
    executions_free(&session.executions);
    plan_free(&session.plan);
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
