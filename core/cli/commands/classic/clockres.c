/* papi_clockres: how long it takes to read each of PAPI's timers, and how finely they step. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/timing.h"

enum { STEPS = 1000000 };

static const struct timer {
    const char *name;
    long long (*read)(void);
} timers[] = {{"PAPI_get_real_cyc", PAPI_get_real_cyc},
              {"PAPI_get_real_usec", PAPI_get_real_usec},
              {"PAPI_get_virt_cyc", PAPI_get_virt_cyc},
              {"PAPI_get_virt_usec", PAPI_get_virt_usec}};

static bool examine(const struct timer *timer, struct samples steps)
{
    long long latest = timer->read();
    size_t changes = 0;
    for (size_t i = 0; i < steps.count; i++) {
        const long long now = timer->read();
        steps.values[i] = now - latest;
        changes += now != latest;
        latest = now;
    }
    const struct statistics statistics = samples_statistics(steps);
    if (statistics.min < 0)
        return complain("%s went backwards, by %lld", timer->name, -statistics.min);
    printf("%s: min %.3f  max %.3f \n%19saverage %.3f std %.3f\n", timer->name,
           (double)statistics.min, (double)statistics.max, "", statistics.mean,
           statistics.deviation);
    /* A timer that changes at every reading may be finer still, and one that never does coarser. */
    const int bound = changes == steps.count ? '<' : changes == 0 ? '>' : ' ';
    printf("%s : %7.3f   %c%7.3f\n", timer->name, statistics.mean, bound,
           changes ? statistics.mean * (double)steps.count / (double)changes : 0);
    return true;
}

static int run(int argc, char **argv)
{
    command_option(argc, argv, "", NULL);
    classic_skip_quiet_operand(argc, argv);
    command_refuse_operands(argc, argv);
    classic_start_library();
    puts("Printing Clock latency and resolution.");
    timing_remark_on_simulator();
    classic_print_rule('-', 47);
    const struct samples steps = samples_allocate(STEPS);
    bool are_sound = true;
    for (size_t i = 0; i < sizeof timers / sizeof *timers; i++)
        are_sound &= examine(&timers[i], steps);
    free(steps.values);
    return are_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command papi_clockres = {
    .name = "papi_clockres",
    .help = "Usage: papi_clockres\n"
            "\n"
            "Reads each of four timers a million times, and describes the steps between readings.\n"
            "A timer's last line has its latency, which is the mean step, and its resolution,\n"
            "which is the mean of the steps that are not 0. Both are in the timer's own unit.\n"
            "The exit status is 1 if a timer went backwards.\n",
    .run = run,
};
