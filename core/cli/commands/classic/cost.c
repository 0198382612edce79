/* papi_cost: how long starting, stopping, reading and resetting a set take. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/timing.h"
#include "cli/commands/classic/walk.h"
#include "cli/ui/display.h"
#include "system/text.h"

enum { DEFAULT_ITERATIONS = 1000000, DEFAULT_BINS = 100, MAX_BINS = 10000 };

struct request {
    struct samples samples;
    size_t bin_count;
    bool shows_percentiles, shows_deviations, shows_distribution;
};

static int compare_values(const void *left, const void *right)
{
    const long long one = *(const long long *)left, other = *(const long long *)right;
    return (one > other) - (one < other);
}

static void print_percentiles(struct samples samples)
{
    static const size_t percents[] = {25, 50, 75, 99};
    qsort(samples.values, samples.count, sizeof *samples.values, compare_values);
    for (size_t i = 0; i < sizeof percents / sizeof *percents; i++)
        printf("%zu%% cycles   : %lld\n", percents[i],
               samples.values[(uint64_t)samples.count * percents[i] / 100]);
}

static void print_deviations(struct samples samples, const struct statistics *statistics)
{
    puts("\n              --------# Standard Deviations Above the Mean--------\n"
         "0-------1-------2-------3-------4-------5-------6-------7-------8-------9-----10");
    for (int deviations = 1; deviations <= 10; deviations++) {
        const double limit = statistics->mean + deviations * statistics->deviation;
        size_t above = 0;
        for (size_t i = 0; i < samples.count; i++)
            above += (double)samples.values[i] > limit;
        printf("  %zu\t", above);
    }
    puts("\n");
}

static void print_distribution(struct samples samples, const struct statistics *statistics,
                               size_t bin_count)
{
    enum { LONGEST_BAR = 100 };
    static const char stars[] = "****************************";
    const long long width = (statistics->max - statistics->min) / (long long)bin_count + 1;
    size_t *bins = classic_allocate(bin_count, sizeof *bins);
    for (size_t i = 0; i < samples.count; i++)
        bins[(samples.values[i] - statistics->min) / width]++;
    puts("\nCost distribution profile\n");
    for (size_t i = 0; i < bin_count; i++) {
        printf("%8lld:", statistics->min + (long long)i * width);
        if (bins[i] > LONGEST_BAR)
            printf("%s %zu counts %s\n", stars, bins[i], stars);
        else
            classic_print_rule('*', (int)bins[i]);
    }
    free(bins);
}

static void measure(const struct request *request, enum timed_call call, int set,
                    const char *subject)
{
    fflush(stdout);
    time_calls(call, set, request->samples);
    const struct statistics statistics = samples_statistics(request->samples);
    printf("\nTotal cost for %s%s over %zu iterations\n"
           "min cycles   : %lld\nmax cycles   : %lld\nmean cycles  : %f\nstd deviation: %f\n",
           timed_call_name(call), subject, request->samples.count, statistics.min, statistics.max,
           statistics.mean, statistics.deviation);
    if (request->shows_percentiles)
        print_percentiles(request->samples);
    if (request->shows_deviations)
        print_deviations(request->samples, &statistics);
    if (request->shows_distribution)
        print_distribution(request->samples, &statistics, request->bin_count);
}

static void add_named_events(int set, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        classic_require(PAPI_add_named_event(set, names[i]));
    fputs("Events: ", stdout);
    for (int i = 0; i < count; i++) {
        display_text(stdout, names[i]);
        fputs(i + 1 < count ? ", " : "\n", stdout);
    }
}

static void add_usual_events(int set)
{
    static const char *const hardware[] = {"PAPI_TOT_CYC", "PAPI_TOT_INS"};
    static const char *const software[] = {"perf::TASK-CLOCK", "perf::PAGE-FAULTS"};
    const bool has_pmu = PAPI_query_named_event(hardware[0]) == PAPI_OK &&
                         PAPI_query_named_event(hardware[1]) == PAPI_OK;
    if (!has_pmu)
        printf("Software events stand in for hardware ones. %s\n", papillon_last_error());
    add_named_events(set, has_pmu ? hardware : software, 2);
}

static void measure_set(const struct request *request, int set)
{
    static const char *const tests[TIMED_CALL_COUNT] = {
        "loop latency", "start/stop", "read", "read with timestamp", "accum", "reset"};
    char phrase[PHRASE_SIZE], subject[PHRASE_SIZE + sizeof " ()"];
    snprintf(subject, sizeof subject, " (%s)",
             format_counted(phrase, PAPI_num_events(set), "counter", "counters"));
    for (enum timed_call call = TIMED_NOTHING; call < TIMED_CALL_COUNT; call++) {
        printf("\nPerforming %s test...\n", tests[call]);
        measure(request, call, set, call == TIMED_NOTHING ? "" : subject);
    }
}

struct derived_test {
    const char *derivations, *name, *subject;
};

static bool add_first_derived(int set, struct walk *walk, int mask, const char *derivations)
{
    for (walk_events(walk, mask); walk_next(walk);)
        if (span_is_one_of(span_of(event_derivation(&walk->info)), derivations) &&
            PAPI_add_event(set, (int)walk->info.event_code) == PAPI_OK)
            return true;
    return false;
}

static void measure_derived(const struct request *request, int set, struct derived_test test)
{
    static struct walk walk;
    classic_require(PAPI_cleanup_eventset(set));
    if (!add_first_derived(set, &walk, PAPI_PRESET_MASK, test.derivations) &&
        !add_first_derived(set, &walk, PAPI_UE_MASK, test.derivations)) {
        printf("\nNo %s event can be counted here, so that test is skipped.\n", test.name);
        return;
    }
    printf("\nPerforming %s PAPI_read(%u counters)  test (", test.name, walk.info.count);
    display_text(stdout, walk.info.symbol);
    fputs(")...", stdout);
    measure(request, TIMED_READ, set, test.subject);
}

static int run(int argc, char **argv)
{
    struct request request = {.bin_count = DEFAULT_BINS};
    size_t iterations = DEFAULT_ITERATIONS;
    for (int option; (option = command_option(argc, argv, "b:dpst:", NULL)) != -1;) {
        if (option == 'b')
            request.bin_count = command_number("-b", optarg, 1, MAX_BINS);
        if (option == 't')
            iterations = command_number("-t", optarg, 1, MAX_ITERATIONS);
        request.shows_distribution |= option == 'd';
        request.shows_percentiles |= option == 'p';
        request.shows_deviations |= option == 's';
    }
    classic_skip_quiet_operand(argc, argv);
    classic_start_library();
    puts("Cost of execution for PAPI start/stop, read and accum.\n"
         "The cycles are those of PAPI_get_real_cyc, and each cost includes the loop latency.");
    timing_remark_on_simulator();

    const int set = set_with(NULL, 0);
    if (optind < argc)
        add_named_events(set, (const char *const *)argv + optind, argc - optind);
    else
        add_usual_events(set);
    request.samples = samples_allocate(iterations);
    measure_set(&request, set);
    if (optind == argc) {
        measure_derived(&request, set,
                        (struct derived_test){"DERIVED_POSTFIX DERIVED_INFIX", "DERIVED_POSTFIX",
                                              " (1 derived_postfix counter)"});
        measure_derived(&request, set,
                        (struct derived_test){"DERIVED_ADD DERIVED_SUB", "DERIVED_[ADD|SUB]",
                                              " (1 derived_[add|sub] counter)"});
    }
    free(request.samples.values);
    return EXIT_SUCCESS;
}

const struct command papi_cost = {
    .name = "papi_cost",
    .help = "Usage: papi_cost [OPTION...] [EVENT...]\n"
            "\n"
            "Times starting and stopping, reading, accumulating and resetting a set of these\n"
            "events. Without any, it takes PAPI_TOT_CYC and PAPI_TOT_INS, or two software events\n"
            "if those cannot be counted, and also times the reading of derived events.\n"
            "  -t N  make N calls of each kind, instead of 1000000\n"
            "  -p    also show the quartiles and the 99th percentile\n"
            "  -s    also count the calls more than 1 to 10 standard deviations above the mean\n"
            "  -d    also draw the distribution, with a star for each call\n"
            "  -b N  draw it in N bins, instead of 100\n",
    .run = run,
};
