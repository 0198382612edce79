#include <stdio.h>
#include <unistd.h>

#include "fake_files.h"

enum { CPUS = 384 };

/* The kernel's CPU n has lost n times so many ticks. The line of interrupts exceeds a page. */
static void put_statistics(int ticks, int offline_cpu)
{
    static char text[65536];
    int length = sprintf(text, "cpu  1 2 3 4 5 6 7 %d 9 10\n", 1000 * ticks);
    for (int cpu = 0; cpu < CPUS; cpu++)
        if (cpu != offline_cpu)
            length += sprintf(text + length, "cpu%d 1 2 3 4 5 6 7 %d 9 10\n", cpu, cpu * ticks);
    length += sprintf(text + length, "intr");
    for (int interrupt = 0; interrupt < 5000; interrupt++)
        length += sprintf(text + length, " 0");
    sprintf(text + length, "\nctxt 5");
    fake_file("/proc/stat", text);
}

static void ticks_become_microseconds_and_cpus_count_from_1(void **state)
{
    const long long tick = 1000000 / sysconf(_SC_CLK_TCK);
    put_statistics(1, 5);
    const int set = set_of("stealtime:::CPU383", "TOTAL", "CPU1", "CPU2", "CPU6");
    long long values[5];
    assert_ok(PAPI_start(set));
    put_statistics(3, 5);
    assert_ok(PAPI_stop(set, values));
    const long long multiples[] = {383, 1000, 0, 1, 6};
    for (size_t i = 0; i < COUNT_OF(multiples); i++)
        assert_int_equal(values[i], 2 * tick * multiples[i]);
    assert_result(PAPI_query_named_event("stealtime:::CPU0"), PAPI_ENOEVNT);
    assert_result(PAPI_query_named_event("stealtime:::CPU384"), PAPI_ENOEVNT);
    assert_string_equal(descriptor_of_event("TOTAL").unit, "us");
    assert_true(descriptor_of_event("TOTAL").is_estimate);
}

static void a_cpu_that_goes_offline_is_lost(void **state)
{
    put_statistics(1, -1);
    const int set = counting("stealtime:::CPU2");
    long long value;
    put_statistics(2, 1);
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "went offline");
}

static void a_kernel_without_the_column_is_refused(void **state)
{
    fake_file("/proc/stat", "cpu  1 2 3 4\ncpu0 1 2 3 4");
    assert_cannot_work("stealtime", PAPI_ENOEVNT, "/proc/stat gives no number");
}

int run_stealtime_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(ticks_become_microseconds_and_cpus_count_from_1),
        FAKE_TEST(a_cpu_that_goes_offline_is_lost),
        FAKE_TEST(a_kernel_without_the_column_is_refused),
    };
    return cmocka_run_group_tests_name("stealtime", tests, NULL, NULL);
}
