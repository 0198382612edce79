#include "scripted_counts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sources/perf/kernel.h"
#include "support/fake/fake_kernel.h"

__attribute__((constructor)) static void set_counters(void)
{
    const char *counters = getenv("FAKE_COUNTERS");
    fake.counters = counters ? atoi(counters) : fake.counters;
}

void count_as_scripted(void)
{
    fake_pass_time(1000, 1000);
    fake_count(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS, 1); /* or papi stat doubts the run */
    const char *rest = getenv("FAKE_COUNTS");
    char code[32];
    uint64_t count;
    for (int used; rest && sscanf(rest, " %31[^=]=%" SCNu64 "%n", code, &count, &used) == 2;
         rest += used) {
        if (strcmp(code, "cycles") == 0)
            fake_count(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, count);
        else if (strcmp(code, "instructions") == 0)
            fake_count_instructions(count);
        else
            fake_count(PERF_TYPE_RAW, strtoull(code, NULL, 16), count);
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
int __real_PAPI_stop(int set, long long *values);

/* The fake kernel sees no exec, so this enables the counters that papi stat left waiting for one.
 */
int __wrap_PAPI_stop(int set, long long *values)
{
    enum { FAKE_DESCRIPTORS = 128 };
    for (struct kept_fd fd = {.number = 0}; values && fd.number < FAKE_DESCRIPTORS; fd.number++)
        if (kernel_is_open(&fd))
            kernel_set_enabled(&fd, true);
    count_as_scripted();
    return __real_PAPI_stop(set, values);
}
/* NOLINTEND(bugprone-reserved-identifier) */
