/* What event sets promise, whatever counts. Usage: contract METER */
#include <stdio.h>

#include "meter.h"

int main(int argc, char **argv)
{
    if (argc != 2 || !select_meter(argv[1])) {
        fputs("Usage: contract METER, with a meter from meter.c\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT_OF(meter.events); i++)
        if (meter.events[i].need)
            skip_without(meter.events[i].need);
    if (meter.prepare)
        meter.prepare();
    int failures = run_single_set_tests() + run_several_sets_tests() + run_process_tests() +
                   run_counter_list_tests() + run_whole_process_tests();
    /* These tell one thread's work from another's. */
    if (meter.events[0].scope == PAPILLON_SCOPE_THREAD)
        failures += run_thread_tests() + run_target_tests() + run_overflow_tests();
    return failures > 0;
}
