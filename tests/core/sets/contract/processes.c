/* Sets across fork, exec and signals. */
#include <stdlib.h>
#include <string.h>

#include "meter.h"

static void count_for_itself(int set)
{
    long long values[2];
    require(PAPI_start(set) == PAPI_OK);
    work(3);
    require(PAPI_stop(set, values) == PAPI_OK && are_counts_of(values, 3));
}

static void child_stops(void *set)
{
    require(open_counter_count() == 0);
    long long values[2];
    require(PAPI_stop(*(int *)set, values) == PAPI_ECLOST && error_mentions("fork"));
    count_for_itself(*(int *)set);
}

static void child_resets(void *set)
{
    long long values[2];
    require(PAPI_reset(*(int *)set) == PAPI_OK);
    work(3);
    require(PAPI_read(*(int *)set, values) == PAPI_OK && are_counts_of(values, 3));
}

static void child_shuts_down(void *set)
{
    PAPI_shutdown();
    require(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    count_for_itself(metered_set());
}

static void a_child_leaves_its_parents_counts_alone(void **state)
{
    enum { CHILDS_UNITS = 3 };
    void (*const children[])(void *) = {child_stops, child_resets, child_shuts_down};
    int set = metered_set();
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        long long values[2];
        assert_ok(PAPI_start(set));
        work(1);
        in_child(children[i], &set);
        work(1);
        assert_ok(PAPI_stop(set, values));
        /* The kernel adds a child's totals to those of the process that waits for it. */
        const bool has_childs = meter.events[0].scope != PAPILLON_SCOPE_THREAD &&
                                !strstr(meter.events[0].name, "sde:::");
        assert_count(0, values[0], has_childs ? 2 + CHILDS_UNITS : 2);
        assert_count(1, values[1], 2);
    }
}

/* system() runs no fork handlers, so only close-on-exec can stop the descriptors. */
static void no_descriptor_survives_exec(void **state)
{
    assert_ok(PAPI_start(metered_set()));
    assert_int_equal(system("ls -l /proc/self/fd/ | awk '/perf_event/ { exit 1 }'"), 0);
}

static int interrupted_set;
static long long values_in_handler[2];
static volatile int result_in_handler = PAPI_EBUG;

static void read_in_handler(int number)
{
    result_in_handler = PAPI_read(interrupted_set, values_in_handler);
}

static void a_signal_handler_can_read(void **state)
{
    interrupted_set = metered_set();
    signal(SIGUSR1, read_in_handler);
    assert_ok(PAPI_start(interrupted_set));
    work(2);
    raise(SIGUSR1);
    assert_ok(result_in_handler);
    assert_counts(values_in_handler, 2);
}

int run_process_tests(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(a_child_leaves_its_parents_counts_alone),
        LIBRARY_TEST(no_descriptor_survives_exec),
        LIBRARY_TEST(a_signal_handler_can_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
