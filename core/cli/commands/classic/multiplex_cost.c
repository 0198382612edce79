/* papi_multiplex_cost: what the calls on a multiplexed set cost as the set grows. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/commands/classic/timing.h"
#include "cli/commands/classic/walk.h"
#include "cli/ui/display.h"
#include "cli/ui/event_text.h"

enum { DEFAULT_ITERATIONS = 100000, DEFAULT_MOST = 10, MAX_EVENTS = 256 };

/* The files have four columns for each way of asking. */
enum { WAY_COUNT = 2 };
static const int multiplex_flags[WAY_COUNT] = {PAPI_MULTIPLEX_DEFAULT, PAPI_MULTIPLEX_FORCE_SW};

struct plan {
    size_t least, most;
    bool skips[WAY_COUNT];
    struct samples samples;
    int events[MAX_EVENTS];
    size_t event_count;
};

static int multiplexed_set(int flags)
{
    const int set = set_with(NULL, 0);
    classic_require(PAPI_assign_eventset_component(set, CPU_COMPONENT));
    classic_require(PAPI_set_opt(PAPI_MULTIPLEX,
                                 &(PAPI_option_t){.multiplex = {.eventset = set, .flags = flags}}));
    return set;
}

static void discard_set(int set)
{
    classic_require(PAPI_cleanup_eventset(set));
    classic_require(PAPI_destroy_eventset(&set));
}

static void choose_of_kind(struct plan *plan, int set, int kind)
{
    static struct walk walk;
    for (walk_natives_of(&walk, CPU_COMPONENT);
         plan->event_count < plan->most && walk_next(&walk);) {
        const int code = (int)walk.info.event_code;
        if (papillon_event_kind(code) == kind && PAPI_add_event(set, code) == PAPI_OK)
            plan->events[plan->event_count++] = code;
    }
}

static void choose_events(struct plan *plan, char *const *names, size_t name_count)
{
    const int set = multiplexed_set(PAPI_MULTIPLEX_DEFAULT);
    for (; plan->event_count < name_count && plan->event_count < plan->most; plan->event_count++) {
        int *code = &plan->events[plan->event_count];
        classic_require(PAPI_event_name_to_code(names[plan->event_count], code));
        classic_require(PAPI_add_event(set, *code));
    }
    if (name_count == 0) {
        choose_of_kind(plan, set, PAPILLON_KIND_HARDWARE);
        choose_of_kind(plan, set, PAPILLON_KIND_SIMULATED);
        const size_t of_cpu = plan->event_count;
        choose_of_kind(plan, set, PAPILLON_KIND_SOFTWARE);
        if (plan->event_count > of_cpu)
            printf("%s hardware events can be counted here, so software events stand in. Those "
                   "never wait for a counter.\n",
                   of_cpu ? "Too few" : "No");
    }
    discard_set(set);
}

static void print_events(FILE *stream, const struct plan *plan)
{
    static PAPI_event_info_t info;
    for (size_t i = 0; i < plan->event_count; i++) {
        classic_require(PAPI_get_event_info(plan->events[i], &info));
        display_text(stream, event_shown_name(&info));
        fputs(i + 1 < plan->event_count ? ", " : "\n", stream);
    }
}

static struct statistics measure(const struct plan *plan, enum timed_call call, int flags,
                                 size_t event_count)
{
    const int set = multiplexed_set(flags);
    for (size_t i = 0; i < event_count; i++)
        classic_require(PAPI_add_event(set, plan->events[i]));
    time_calls(call, set, plan->samples);
    discard_set(set);
    return samples_statistics(plan->samples);
}

static bool write_file(const struct plan *plan, enum timed_call call, const char *path)
{
    FILE *stream = fopen(path, "we");
    if (!stream)
        return complain("cannot write %s: %s", path, strerror(errno));
    printf("Timing %s into %s\n", timed_call_name(call), path);
    fflush(stdout);
    fprintf(stream, "###Multiplexed %s()%s, on the first of: ", timed_call_name(call),
            preamble_machine()->simulated ? " in the simulator" : "");
    print_events(stream, plan);
    fputs("#number of events\tmin cycles\tmax cycles\tmean cycles\tstd deviation\tsw min cycles\t"
          "sw max cycles\tsw avg cycles\tsw std dev\n",
          stream);
    for (size_t count = plan->least; count <= plan->event_count; count++) {
        fprintf(stream, "%20zu", count);
        for (int way = 0; way < WAY_COUNT; way++) {
            const struct statistics cost = plan->skips[way]
                                               ? (struct statistics){0}
                                               : measure(plan, call, multiplex_flags[way], count);
            fprintf(stream, "\t%10lld\t%10lld\t%10f\t%10f", cost.min, cost.max, cost.mean,
                    cost.deviation);
        }
        fputc('\n', stream);
    }
    const bool has_failed = ferror(stream);
    return (fclose(stream) == 0 && !has_failed) ||
           complain("cannot write %s: %s", path, strerror(errno));
}

static bool write_files(struct plan *plan, size_t iterations)
{
    static const char *const paths[TIMED_CALL_COUNT] = {[TIMED_START_STOP] = "papi_startstop.dat",
                                                        [TIMED_READ] = "papi_read.dat",
                                                        [TIMED_READ_TS] = "papi_read_ts.dat",
                                                        [TIMED_ACCUM] = "papi_accum.dat",
                                                        [TIMED_RESET] = "papi_reset.dat"};
    plan->samples = samples_allocate(iterations);
    bool is_written = true;
    for (enum timed_call call = TIMED_START_STOP; is_written && call < TIMED_CALL_COUNT; call++)
        is_written = write_file(plan, call, paths[call]);
    free(plan->samples.values);
    return is_written;
}

static bool check_event_count(const struct plan *plan, size_t name_count)
{
    if (plan->event_count == 0)
        classic_require(PAPI_query_named_event("perf::TASK-CLOCK"));
    if (plan->event_count < plan->least)
        return complain("-m asks for %zu events, and there are only %zu", plan->least,
                        plan->event_count);
    if (plan->event_count < plan->most && name_count == 0)
        printf("Only %zu events can be counted together, so the files end there.\n",
               plan->event_count);
    return true;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {{"min", required_argument, NULL, 'm'},
                                            {"max", required_argument, NULL, 'x'},
                                            HELP_OPTION,
                                            {0}};
    struct plan plan = {.least = 1};
    size_t iterations = DEFAULT_ITERATIONS;
    for (int option; (option = command_option(argc, argv, "m:x:kst:", options)) != -1;) {
        if (option == 'm')
            plan.least = command_number("-m", optarg, 1, MAX_EVENTS);
        else if (option == 'x')
            plan.most = command_number("-x", optarg, 1, MAX_EVENTS);
        else if (option == 't')
            iterations = command_number("-t", optarg, 1, MAX_ITERATIONS);
        else
            plan.skips[option == 's'] = true;
    }
    classic_skip_quiet_operand(argc, argv);
    const size_t name_count = (size_t)(argc - optind);
    if (name_count > MAX_EVENTS)
        command_refuse_usage("a set holds at most %d events", MAX_EVENTS);
    if (!plan.most)
        plan.most = name_count ? name_count : DEFAULT_MOST;
    if (plan.least > plan.most)
        command_refuse_usage("-m is %zu, which is more than the %zu of -x. Without -x, that is %d "
                             "or the number of named events",
                             plan.least, plan.most, DEFAULT_MOST);
    if (plan.skips[0] && plan.skips[1])
        command_refuse_usage("-k and -s together leave nothing to time");

    classic_start_library();
    classic_require(PAPI_multiplex_init());
    puts("Cost of the calls on multiplexed sets, in cycles of PAPI_get_real_cyc.");
    if (!plan.skips[1])
        puts("The sw columns are for sets with PAPI_MULTIPLEX_FORCE_SW, which the kernel "
             "multiplexes too.");
    timing_remark_on_simulator();
    choose_events(&plan, argv + optind, name_count);
    if (!check_event_count(&plan, name_count))
        return EXIT_FAILURE;
    fputs("Events: ", stdout);
    print_events(stdout, &plan);
    return write_files(&plan, iterations) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command papi_multiplex_cost = {
    .name = "papi_multiplex_cost",
    .help = "Usage: papi_multiplex_cost [OPTION...] [EVENT...]\n"
            "\n"
            "Times the calls on multiplexed sets of growing size, which hold the first of these\n"
            "events. Without any, it takes hardware events, and software events if it must. It\n"
            "writes papi_startstop.dat, papi_read.dat, papi_read_ts.dat, papi_accum.dat and\n"
            "papi_reset.dat, with a row for each size. Columns that are not timed hold 0.\n"
            "  -m, --min N  begin with N events, instead of 1\n"
            "  -x, --max N  end with N events, instead of 10 or all that are named\n"
            "  -t N         make N calls for each figure, instead of 100000\n"
            "  -s           leave out the sets that ask for software multiplexing\n"
            "  -k           leave out the others\n",
    .run = run,
};
