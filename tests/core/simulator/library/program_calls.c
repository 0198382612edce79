/* The program's code counts even when it is the library that calls it. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "support/testing.h"

/* The slack covers the test's own calls, and those of the C library that raise a signal. */
enum { WORK = 100000, SLACK = 200 };

static void work_in_handler(int number)
{
    run_instructions(WORK);
}

static long long count_raising(int number)
{
    const int set = set_of("PAPI_TOT_INS");
    long long count;
    require(PAPI_start(set) == PAPI_OK);
    raise(number);
    require(PAPI_stop(set, &count) == PAPI_OK);
    return count;
}

static int start_with_threshold(int threshold, PAPI_overflow_handler_t handler)
{
    const int set = set_of("PAPI_TOT_INS");
    assert_ok(PAPI_overflow(set, PAPI_TOT_INS, threshold, 0, handler));
    assert_ok(PAPI_start(set));
    return set;
}

static volatile int overflows;
static volatile long long gained_in_handlers;

static void work_on_overflow(int set, void *address, long long vector, void *context)
{
    long long before, after;
    require(PAPI_read(set, &before) == PAPI_OK);
    run_instructions(WORK);
    require(PAPI_read(set, &after) == PAPI_OK);
    gained_in_handlers += after - before;
    overflows++;
}

static void a_signal_that_is_passed_on_is_counted(void **state)
{
    signal(SIGURG, work_in_handler);
    start_with_threshold(INT32_MAX, work_on_overflow);
    assert_between(count_raising(SIGURG), WORK, WORK + SLACK);
}

/* As on the kernel's counters. The handler is longer than the threshold, and yet does not recur. */
static void an_overflow_handler_counts_except_in_sets_with_thresholds(void **state)
{
    enum { THRESHOLD = WORK / 2, OVERFLOWS = 10, LOOP = OVERFLOWS * THRESHOLD + THRESHOLD / 2 };
    const int plain = set_of("PAPI_TOT_INS");
    const int watched = start_with_threshold(THRESHOLD, work_on_overflow);
    long long in_plain, in_watched;
    assert_ok(PAPI_start(plain));
    run_instructions(LOOP);
    assert_ok(PAPI_stop(plain, &in_plain));
    assert_ok(PAPI_stop(watched, &in_watched));
    assert_int_equal(overflows, OVERFLOWS);
    assert_int_equal(gained_in_handlers, 0);
    assert_between(in_watched - LOOP, 0, SLACK);
    assert_between(in_plain - LOOP, OVERFLOWS * WORK, OVERFLOWS * (WORK + SLACK));
}

static atomic_bool has_finished;

static void *read_until_finished(void *set)
{
    for (long long earlier = 0, count; !has_finished; earlier = count)
        require(PAPI_read(*(const int *)set, &count) == PAPI_OK && count >= earlier);
    return NULL;
}

static void a_set_never_falls_while_its_handlers_come_and_go(void **state)
{
    enum { THRESHOLD = 1000, OVERFLOWS = 3000 };
    int set = start_with_threshold(THRESHOLD, work_on_overflow);
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, read_until_finished, &set), 0);
    run_instructions((uint64_t)OVERFLOWS * THRESHOLD);
    has_finished = true;
    assert_int_equal(pthread_join(reader, NULL), 0);
}

static unsigned long identify_slowly(void)
{
    run_instructions(WORK);
    /* The library is left out again when the program's code calls it. */
    int code;
    require(PAPI_event_name_to_code("PAPI_REF_CYC", &code) == PAPI_OK);
    return 42;
}

static void the_function_for_thread_ids_is_counted(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long count;
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_thread_init(identify_slowly));
    const unsigned long id = PAPI_thread_id();
    assert_ok(PAPI_stop(set, &count));
    assert_int_equal(id, 42);
    assert_between(count, 2 * WORK, 2 * WORK + SLACK);
}

static long long count_setting(const struct sigaction *action)
{
    const int set = set_of("PAPI_TOT_INS");
    long long count;
    require(PAPI_start(set) == PAPI_OK);
    sigaction(SIGUSR1, action, NULL);
    require(PAPI_stop(set, &count) == PAPI_OK);
    return count;
}

/* Regions wrap sigaction, and put a function of their own before a handler that resets itself. */
static void use_signals_beside_regions(void *unused)
{
    enum { WAY_OUT_AND_BACK = 30 };
    const struct sigaction action = {.sa_handler = work_in_handler, .sa_flags = SA_RESETHAND};
    const long long unwrapped = count_setting(&action);
    setenv("PAPI_EVENTS", "PAPI_TOT_INS", true);
    require(PAPI_hl_region_begin("open") == PAPI_OK);
    const long long wrapped = count_setting(&action);
    require(wrapped >= unwrapped && wrapped <= unwrapped + WAY_OUT_AND_BACK);
    const long long handler = count_raising(SIGUSR1);
    require(handler >= WORK && handler <= WORK + SLACK);
    /* Without writing the regions' file. */
    _Exit(EXIT_SUCCESS);
}

static void what_the_regions_wrap_is_counted(void **state)
{
    in_child(use_signals_beside_regions, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(a_signal_that_is_passed_on_is_counted),
        LIBRARY_TEST(an_overflow_handler_counts_except_in_sets_with_thresholds),
        LIBRARY_TEST(a_set_never_falls_while_its_handlers_come_and_go),
        LIBRARY_TEST(the_function_for_thread_ids_is_counted),
        LIBRARY_TEST(what_the_regions_wrap_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
