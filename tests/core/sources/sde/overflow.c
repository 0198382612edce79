/* Thresholds on software-defined events. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "library.h"

static atomic_int calls;
static pthread_t owner;

static void count_call(int set, void *address, long long vector, void *context)
{
    require(pthread_equal(pthread_self(), owner));
    calls++;
}

static int watched(const char *name, int threshold)
{
    const int set = set_of(name);
    calls = 0;
    owner = pthread_self();
    assert_ok(PAPI_overflow(set, code_of(name), threshold, 0, count_call));
    return set;
}

/* It uses CPU time, on which the timer runs, and lets ThreadSanitizer deliver signals. */
static void await_calls(int count)
{
    while (calls < count)
        sched_yield();
}

static void a_created_counter_calls_at_the_increment(void **state)
{
    skip_under_thread_sanitizer("ThreadSanitizer holds the signal back past the check");
    void *counter = create("c", PAPI_SDE_DELTA);
    papi_sde_inc_counter(counter, 7);
    const int set = watched(EVENT("c"), 10);
    long long value;
    for (int run = 0, counted = 0; run < 4; run++) {
        assert_ok(PAPI_start(set));
        for (int i = 0; i < 13; i++) {
            papi_sde_inc_counter(counter, 1);
            assert_int_equal(calls, ++counted / 10);
        }
        assert_ok(PAPI_stop(set, &value));
        assert_int_equal(value, 13);
        papi_sde_inc_counter(counter, 1003);
    }
    assert_ok(PAPI_start(set));
    papi_sde_inc_counter(counter, 48);
    assert_int_equal(calls, 10);
}

static void add_25(void *counter)
{
    for (int i = 0; i < 25; i++)
        papi_sde_inc_counter(counter, 1);
}

static void another_threads_increments_wake_the_owner(void **state)
{
    void *counter = create("c", PAPI_SDE_DELTA);
    const int set = watched(EVENT("c"), 10);
    assert_ok(PAPI_start(set));
    in_thread(add_25, counter);
    await_calls(2);
    assert_ok(PAPI_stop(set, NULL));
    assert_int_equal(calls, 2);
}

static int childs_set;

static void count_in_child(void *counter)
{
    add_25(counter);
    require(calls == 0 && PAPI_stop(childs_set, NULL) == PAPI_OK);
    require(PAPI_start(childs_set) == PAPI_OK);
    add_25(counter);
    await_calls(2);
}

static void a_child_gets_calls_only_after_its_own_start(void **state)
{
    void *counter = create("c", PAPI_SDE_DELTA);
    childs_set = watched(EVENT("c"), 10);
    assert_ok(PAPI_start(childs_set));
    in_child(count_in_child, counter);
    assert_ok(PAPI_stop(childs_set, NULL));
    assert_int_equal(calls, 0);
}

static void a_timer_polls_variables_and_late_events(void **state)
{
    static long long variable;
    expose("early", PAPI_SDE_DELTA, PAPI_SDE_long_long, &variable);
    const char *const names[] = {EVENT("early"), EVENT("late")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const int set = watched(names[i], 100);
        variable = 0;
        assert_ok(PAPI_start(set));
        if (i)
            expose("late", PAPI_SDE_DELTA, PAPI_SDE_long_long, &variable);
        variable = 350;
        await_calls(3);
        assert_ok(PAPI_stop(set, NULL));
        assert_int_equal(calls, 3);
    }
}

static void only_whole_totals_overflow(void **state)
{
    static double real = 1;
    expose("real", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    create("level", PAPI_SDE_INSTANT);
    assert_ok(papi_sde_create_counting_set(library, "set", NULL));
    const char *const names[] = {EVENT("real"), EVENT("level"), EVENT("set")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_refused(PAPI_overflow(set_of(names[i]), code_of(names[i]), 1, 0, count_call),
                       PAPI_ENOSUPP, "overflow");

    const int set = watched(EVENT("late real"), 1);
    long long value;
    assert_ok(PAPI_start(set));
    expose("late real", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "registered late");
    assert_int_equal(calls, 0);
}

int main(void)
{
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {
        SDE_TEST(a_created_counter_calls_at_the_increment),
        SDE_TEST(a_child_gets_calls_only_after_its_own_start),
        SDE_TEST(another_threads_increments_wake_the_owner),
        SDE_TEST(a_timer_polls_variables_and_late_events),
        SDE_TEST(only_whole_totals_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
