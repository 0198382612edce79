/* Sets with PAPI_GRN_PROC, which count every thread of the process once. */
#include <stdlib.h>
#include <unistd.h>

#include "meter.h"
#include "worker.h"

static int process_set(void)
{
    return for_whole_process(metered_set());
}

static void work_one_unit(void *nothing)
{
    (void)nothing;
    work(1);
}

static void work_and_have_a_thread_work(void *nothing)
{
    work(2);
    in_thread(work_one_unit, nothing);
}

static void earlier_later_and_ended_threads_count_once(void **state)
{
    struct worker early[2];
    struct worker late;
    hire(&early[0], false);
    const int set = process_set();
    hire(&early[1], false);
    long long values[2];
    assert_ok(PAPI_start(set));
    work(1);
    order(&early[0], 2);
    order(&early[1], 4);
    assert_ok(PAPI_read(set, values));
    assert_counts(values, 7);

    /* The slack is for one interval, and each birth takes some of it. */
    assert_ok(PAPI_reset(set));
    hire(&late, false);
    order(&late, 3);
    order(&early[0], 1);
    assert_ok(PAPI_read(set, values));
    assert_counts(values, 5);
    dismiss(&early[0]);
    dismiss(&late);
    assert_ok(PAPI_read(set, values));
    assert_counts(values, 5);

    assert_ok(PAPI_reset(set));
    in_thread(work_and_have_a_thread_work, NULL);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 3);
    dismiss(&early[1]);
}

static void a_restart_counts_the_threads_that_came_meanwhile(void **state)
{
    struct worker workers[3];
    const int set = process_set();
    long long values[2];
    for (int round = 0; round < 3; round++) {
        hire(&workers[round], false);
        assert_ok(PAPI_start(set));
        for (int i = 0; i <= round; i++)
            order(&workers[i], 2);
        assert_ok(PAPI_stop(set, values));
        assert_counts(values, 2LL * (round + 1));
        order(&workers[0], 1);
    }
    assert_ok(PAPI_start(set));
    order(&workers[1], 1);
    assert_ok(PAPI_reset(set));
    order(&workers[2], 3);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 3);
    for (int i = 0; i < 3; i++)
        dismiss(&workers[i]);
}

static void the_count_outlives_its_starter(void **state)
{
    const int set = process_set();
    long long values[2];
    start_in_thread(set);
    work(2);
    in_thread(work_one_unit, NULL);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 3);
}

static void a_multiplexed_set_that_never_waits_is_exact(void **state)
{
    struct worker worker;
    hire(&worker, false);
    const int set = process_set();
    long long values[2];
    double coverage[2];
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    order(&worker, 2);
    in_thread(work_one_unit, NULL);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 3);
    assert_ok(papillon_coverage(set, coverage));
    assert_true(coverage[0] == 1 && coverage[1] == 1);
    dismiss(&worker);
}

static void a_thread_counts_itself_meanwhile(void **state)
{
    if (meter.events[0].scope != PAPILLON_SCOPE_THREAD)
        return;
    struct worker worker;
    hire(&worker, false);
    const int whole = process_set();
    const int own = metered_set();
    long long values[2];
    assert_ok(PAPI_start(own));
    assert_ok(PAPI_start(whole));
    assert_ok(PAPI_reset(own));
    work(1);
    order(&worker, 2);
    assert_ok(PAPI_stop(own, values));
    assert_counts(values, 1);
    assert_ok(PAPI_stop(whole, values));
    assert_counts(values, 3);
    dismiss(&worker);
}

static void count_anew_in_child(void *inherited)
{
    const int set = *(int *)inherited;
    long long values[2];
    require(open_counter_count() == 0);
    require(PAPI_read(set, values) == PAPI_ECLOST && error_mentions("fork"));
    require(PAPI_stop(set, NULL) == PAPI_OK);
    /* The first touch of each page that came from the parent faults. */
    in_thread(work_and_have_a_thread_work, NULL);
    require(PAPI_start(set) == PAPI_OK);
    in_thread(work_and_have_a_thread_work, NULL);
    require(PAPI_stop(set, values) == PAPI_OK && are_counts_of(values, 3));
}

static void a_forked_child_is_left_out_and_can_count_itself(void **state)
{
    int set = process_set();
    struct worker child;
    long long values[2];
    assert_ok(PAPI_start(set));
    in_child(count_anew_in_child, &set);
    hire(&child, true);
    work(1);
    assert_ok(PAPI_reset(set));
    order(&child, 5);
    work(2);
    assert_ok(PAPI_stop(set, values));
    assert_count(0, values[0], meter.events[0].scope == PAPILLON_SCOPE_HOST ? 7 : 2);
    assert_count(1, values[1], 2);
    dismiss(&child);
}

static pthread_t first_thread;

static void *count_without_first_thread(void *running)
{
    long long values[2];
    require(pthread_join(first_thread, NULL) == 0);
    work(1);
    require(PAPI_stop(*(int *)running, values) == PAPI_OK);
    /* Ending a thread loads the unwinder, which is no part of the work. */
    require(values[0] >= 3 * meter.events[0].per_unit);
    const int set = process_set();
    in_thread(work_one_unit, NULL);
    require(PAPI_start(set) == PAPI_OK);
    work(1);
    in_thread(work_one_unit, NULL);
    require(PAPI_stop(set, values) == PAPI_OK && are_counts_of(values, 2));
    _exit(EXIT_SUCCESS);
}

static void end_first_thread(void *nothing)
{
    static int set;
    pthread_t second;
    set = process_set();
    first_thread = pthread_self();
    require(PAPI_start(set) == PAPI_OK);
    work(2);
    require(pthread_create(&second, NULL, count_without_first_thread, &set) == 0);
    pthread_exit(nothing);
}

static void the_first_thread_may_have_ended(void **state)
{
    skip_under_thread_sanitizer("the sanitizer cannot join the first thread");
    in_child(end_first_thread, NULL);
}

static void ignore_overflow(int set, void *address, long long vector, void *context)
{
    (void)set, (void)address, (void)vector, (void)context;
}

static void options_that_cannot_go_with_it_are_refused(void **state)
{
    const int set = process_set();
    PAPI_option_t inherit = {.inherit = {set, PAPI_INHERIT_ALL}};
    PAPI_option_t cpu = {.cpu = {.eventset = set}};
    assert_refused(PAPI_attach(set, (unsigned long)gettid()), PAPI_ENOSUPP, "be attached");
    assert_refused(PAPI_set_opt(PAPI_INHERIT, &inherit), PAPI_ENOSUPP, "cannot inherit");
    assert_refused(PAPI_set_opt(PAPI_CPU_ATTACH, &cpu), PAPI_ENOSUPP, "a CPU");
    assert_refused(PAPI_overflow(set, code_of(meter.events[1].name), 1000, 0, ignore_overflow),
                   PAPI_ENOSUPP, "cannot overflow");
    long long values[2];
    assert_ok(PAPI_start(set));
    in_thread(work_one_unit, NULL);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 1);
}

static void it_can_be_the_default(void **state)
{
    assert_true(PAPI_get_component_info(0)->available_granularities & PAPI_GRN_PROC);
    assert_ok(PAPI_set_granularity(PAPI_GRN_PROC));
    const int set = metered_set();
    long long values[2];
    assert_ok(PAPI_start(set));
    in_thread(work_one_unit, NULL);
    assert_ok(PAPI_stop(set, values));
    assert_counts(values, 1);
}

int run_whole_process_tests(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(earlier_later_and_ended_threads_count_once),
        LIBRARY_TEST(a_restart_counts_the_threads_that_came_meanwhile),
        LIBRARY_TEST(the_count_outlives_its_starter),
        LIBRARY_TEST(a_multiplexed_set_that_never_waits_is_exact),
        LIBRARY_TEST(a_thread_counts_itself_meanwhile),
        LIBRARY_TEST(a_forked_child_is_left_out_and_can_count_itself),
        LIBRARY_TEST(the_first_thread_may_have_ended),
        LIBRARY_TEST(options_that_cannot_go_with_it_are_refused),
        LIBRARY_TEST(it_can_be_the_default),
    };
    return cmocka_run_group_tests_name("whole process", tests, NULL, NULL);
}
