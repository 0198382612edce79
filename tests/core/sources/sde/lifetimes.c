/* Events that are registered, unregistered and registered anew while sets hold them. */
#include <stdlib.h>
#include <sys/mman.h>

#include "library.h"

static void an_event_of_any_kind_may_arrive_while_counted(void **state)
{
    const int set =
        set_of(EVENT("whole"), EVENT("real"), EVENT("level"), EVENT("real level"), EVENT("never"));
    long long values[5];
    assert_ok(PAPI_read(set, values));
    assert_int_equal(values[0], 0);
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_read(set, values));
    assert_true(values[0] == -1 && values[3] == -1);

    long long whole = 0;
    double real = 0;
    expose("whole", PAPI_SDE_DELTA, PAPI_SDE_long_long, &whole);
    expose("real", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    expose("level", PAPI_SDE_RW | PAPI_SDE_INSTANT, PAPI_SDE_long_long, &whole);
    expose("real level", PAPI_SDE_INSTANT, PAPI_SDE_double, &real);
    long long sums[5] = {0};
    for (int round = 1; round <= 3; round++) {
        whole -= 4, real += 0.5;
        assert_ok(PAPI_read(set, values));
        assert_true(values[0] == -4 && values[2] == -4LL * round && values[4] == -1);
        assert_real(values[1], 0.5);
        assert_real(values[3], 0.5 * round);
        assert_ok(PAPI_accum(set, sums));
    }
    assert_true(sums[0] == -12 && sums[2] == -12 && sums[4] == 0);
    assert_real(sums[1], 1.5);
    assert_real(sums[3], 1.5);

    assert_ok(PAPI_write(set, (long long[]){100, bits_of(10), 7, 0, 0}));
    whole++, real++;
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 101 && values[2] == 8);
    assert_real(values[1], 11);
}

static void a_code_describes_what_its_name_means_now(void **state)
{
    const int code = code_of(EVENT("late"));
    assert_non_null(strstr(info_of(code)->long_descr, "No library"));
    double real = 2.5;
    expose("late", PAPI_SDE_INSTANT, PAPI_SDE_double, &real);
    assert_ok(papi_sde_describe_counter(library, "late", "A residual"));
    assert_string_equal(info_of(code)->long_descr, "A residual");
    assert_int_equal(info_of(code)->data_type, PAPI_DATATYPE_FP64);
    assert_int_equal(info_of(code)->timescope, PAPI_TIMESCOPE_POINT);

    const int set = set_of(EVENT("late"));
    long long value;
    assert_ok(PAPI_start(set));
    assert_ok(papi_sde_unregister_counter(library, "late"));
    void *counter = create("late", PAPI_SDE_DELTA);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "add it again");
    assert_refused(PAPI_start(set), PAPI_ECLOST, "add it again");
    assert_int_equal(code_of(EVENT("late")), code);
    assert_ok(PAPI_remove_event(set, code));
    assert_ok(PAPI_add_event(set, code));
    assert_ok(PAPI_start(set));
    papi_sde_inc_counter(counter, 3);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 3);
}

static long long *map_variable(void)
{
    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(page, MAP_FAILED);
    return page;
}

static void an_interval_may_hold_whole_lives_of_a_library(void **state)
{
    const int set =
        set_of(EVENT("work"), EVENT("size"), EVENT("all"), EVENT("calls"), EVENT("most"));
    long long values[5];
    assert_ok(PAPI_start(set));
    for (long long life = 1; life <= 3; life++) {
        long long *variable = map_variable();
        *variable = life == 1 ? 0 : 1000;
        expose("work", PAPI_SDE_DELTA, PAPI_SDE_long_long, variable);
        expose("size", PAPI_SDE_INSTANT, PAPI_SDE_long_long, variable);
        void *calls = create("calls", PAPI_SDE_DELTA);
        assert_ok(papi_sde_add_counter_to_group(library, "work", "all", PAPI_SDE_SUM));
        assert_ok(papi_sde_add_counter_to_group(library, "calls", "all", PAPI_SDE_SUM));
        assert_ok(papi_sde_add_counter_to_group(library, "size", "most", PAPI_SDE_MAX));
        const long long last = *variable += 10;
        papi_sde_inc_counter(calls, 1);
        assert_ok(papi_sde_shutdown(library));
        munmap(variable, 1);
        assert_result(papi_sde_inc_counter(calls, 1), SDE_EINVAL);

        assert_ok(PAPI_read(set, values));
        assert_int_equal(values[0], 10 * life);
        assert_int_equal(values[1], last);
        assert_int_equal(values[2], 11 * life);
        assert_int_equal(values[3], life);
        assert_int_equal(values[4], last);
    }
}

static long long must_not_be_called(void *unused)
{
    abort();
}

static void what_nobody_counts_is_never_read(void **state)
{
    long long *variable = map_variable();
    munmap(variable, 1);
    expose("freed", PAPI_SDE_INSTANT, PAPI_SDE_long_long, variable);
    assert_ok(papi_sde_register_counter_cb(library, "callback", PAPI_SDE_DELTA, PAPI_SDE_long_long,
                                           must_not_be_called, NULL));
    create("counted", PAPI_SDE_DELTA);
    assert_ok(PAPI_start(set_of(EVENT("counted"))));
    const int total = set_of(EVENT("callback"));
    const int level = set_of(EVENT("freed"));
    assert_ok(papi_sde_shutdown(library));

    long long value;
    assert_refused(PAPI_start(level), PAPI_ECLOST, "has unregistered it");
    assert_ok(PAPI_start(total));
    assert_ok(PAPI_stop(total, &value));
    assert_int_equal(value, 0);
}

static void a_name_keeps_its_first_variable(void **state)
{
    long long first = 1, second = 2, value;
    expose("twice", PAPI_SDE_INSTANT, PAPI_SDE_long_long, NULL);
    const int set = set_of(EVENT("twice"));
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_read(set, &value));
    assert_int_equal(value, -1);
    expose("twice", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &first);
    expose("twice", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &second);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 1);
}

static void events_outlive_a_shutdown_of_libpapi(void **state)
{
    void *counter = create("kept", PAPI_SDE_INSTANT);
    long long value;
    assert_ok(PAPI_start(set_of(EVENT("kept"))));
    PAPI_shutdown();
    papi_sde_inc_counter(counter, 6);
    assert_int_equal(PAPI_library_init(PAPI_VER_CURRENT), PAPI_VER_CURRENT);
    const int set = set_of(EVENT("kept"));
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SDE_TEST(an_event_of_any_kind_may_arrive_while_counted),
        SDE_TEST(a_code_describes_what_its_name_means_now),
        SDE_TEST(an_interval_may_hold_whole_lives_of_a_library),
        SDE_TEST(what_nobody_counts_is_never_read),
        SDE_TEST(a_name_keeps_its_first_variable),
        SDE_TEST(events_outlive_a_shutdown_of_libpapi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
