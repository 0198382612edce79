/* Counters and groups that are registered before they are counted. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "library.h"

static void totals_and_levels_of_every_type(void **state)
{
    long long wide = 1000;
    int narrow = -5;
    double real = 1.5;
    float small = 2.25F;
    void *const variables[] = {&wide, &narrow, &real, &small};
    const int set = set_of(NULL);
    for (int i = 0; i < 8; i++) {
        char name[32];
        snprintf(name, sizeof name, EVENT("%d"), i);
        expose(name + strlen(EVENT("")), i < 4 ? PAPI_SDE_DELTA : PAPI_SDE_INSTANT, i % 4,
               variables[i % 4]);
        assert_ok(PAPI_add_named_event(set, name));
        assert_int_equal(info_of(code_of(name))->data_type,
                         i % 4 < PAPI_SDE_double ? PAPI_DATATYPE_INT64 : PAPI_DATATYPE_FP64);
    }
    long long values[8];
    assert_ok(PAPI_start(set));
    wide += 7, narrow -= 3, real += 0.25, small -= 4;
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], 7);
    assert_int_equal(values[1], -3);
    assert_real(values[2], 0.25);
    assert_real(values[3], -4);
    assert_int_equal(values[4], 1007);
    assert_int_equal(values[5], -8);
    assert_real(values[6], 1.75);
    assert_true(GET_FLOAT_SDE(values[7]) == -1.75F);
}

static void an_int_may_wrap(void **state)
{
    unsigned narrow = INT_MAX - 1;
    expose("n", PAPI_SDE_DELTA, PAPI_SDE_int, &narrow);
    const int set = set_of(EVENT("n"));
    long long value;
    assert_ok(PAPI_start(set));
    for (long long round = 1; round <= 5; round++) {
        narrow += 2000000000;
        assert_ok(PAPI_read(set, &value));
        assert_int_equal(value, round * 2000000000);
    }
}

static double random_real(void)
{
    return (drand48() - 0.5) * ldexp(1, (int)(lrand48() % 80));
}

/* The difference of two doubles is rounded once, so limbs that lose nothing give the same. */
static void a_real_total_is_the_difference_of_its_doubles(void **state)
{
    double real = 0;
    expose("r", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    const int set = set_of(EVENT("r"));
    srand48(test_seed());
    for (int i = 0; i < 10000; i++) {
        const double before = real = random_real();
        long long value;
        assert_ok(PAPI_start(set));
        real = i % 2 ? random_real() : real + drand48();
        assert_ok(PAPI_stop(set, &value));
        const double exact = real - before;
        assert_between(GET_DOUBLE_SDE(value) - exact, -fabs(exact) * 0x1p-52,
                       fabs(exact) * 0x1p-52);
    }
    const double beyond[] = {NAN, INFINITY, 1e25};
    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        long long value;
        real = 0;
        assert_ok(PAPI_start(set));
        real = beyond[i];
        assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "beyond 4.8e24");
    }
}

static long long doubled(void *number)
{
    return 2 * *(long long *)number;
}

static long long halved(void *number)
{
    return bits_of((double)*(long long *)number / 2);
}

static void callbacks_give_values(void **state)
{
    long long number = 10;
    assert_ok(papi_sde_register_counter_cb(library, "twice", PAPI_SDE_DELTA, PAPI_SDE_long_long,
                                           doubled, &number));
    assert_ok(papi_sde_register_fp_counter(library, "half", PAPI_SDE_INSTANT, PAPI_SDE_double,
                                           halved, &number));
    const int set = set_of(EVENT("twice"), EVENT("half"));
    long long values[2];
    assert_ok(PAPI_start(set));
    number += 3;
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], 6);
    assert_real(values[1], 6.5);
}

static void created_counters_add_and_reset(void **state)
{
    void *total = create("total", PAPI_SDE_DELTA);
    void *level = create("level", PAPI_SDE_INSTANT);
    assert_ptr_equal(papi_sde_get_counter_handle(library, "total"), total);
    assert_ptr_equal(create("total", PAPI_SDE_INSTANT), total);
    const int set = set_of(EVENT("total"), EVENT("level"));
    long long values[2];
    assert_ok(papi_sde_inc_counter(total, 100));
    assert_ok(papi_sde_inc_counter(level, 100));
    assert_ok(PAPI_start(set));
    assert_ok(papi_sde_inc_counter(total, 5));
    assert_ok(papi_sde_inc_counter(level, -5));
    assert_ok(PAPI_read(set, values));
    assert_true(values[0] == 5 && values[1] == 95);
    assert_ok(papi_sde_reset_counter(level));
    assert_ok(papi_sde_inc_counter(level, 2));
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 5 && values[1] == 2);
}

static void accum_adds_totals_and_replaces_levels(void **state)
{
    long long whole = 0;
    double real = 0;
    expose("whole", PAPI_SDE_DELTA, PAPI_SDE_long_long, &whole);
    expose("real", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    expose("level", PAPI_SDE_INSTANT, PAPI_SDE_double, &real);
    const int set = set_of(EVENT("whole"), EVENT("real"), EVENT("level"));
    long long values[3] = {100, bits_of(100), bits_of(100)};
    assert_ok(PAPI_start(set));
    for (int i = 0; i < 3; i++) {
        whole += 2, real += 0.5;
        assert_ok(PAPI_accum(set, values));
    }
    assert_int_equal(values[0], 106);
    assert_real(values[1], 101.5);
    assert_real(values[2], 1.5);
}

static void write_sets_only_what_is_writable(void **state)
{
    long long knob = 1, fixed = 2;
    int narrow[2] = {3, 77};
    float small = 4;
    expose("knob", PAPI_SDE_RW | PAPI_SDE_INSTANT, PAPI_SDE_long_long, &knob);
    expose("fixed", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long, &fixed);
    expose("narrow", PAPI_SDE_RW | PAPI_SDE_DELTA, PAPI_SDE_int, narrow);
    expose("small", PAPI_SDE_RW | PAPI_SDE_INSTANT, PAPI_SDE_float, &small);
    create("created", PAPI_SDE_RW | PAPI_SDE_INSTANT);
    const int set =
        set_of(EVENT("knob"), EVENT("fixed"), EVENT("narrow"), EVENT("small"), EVENT("created"));
    long long values[] = {10, 20, -30, bits_of(0.5), 50};
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_write(set, values));
    assert_true(knob == 10 && fixed == 2 && narrow[0] == -30 && narrow[1] == 77 && small == 0.5F);
    knob++, fixed++, narrow[0]++;
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 11 && values[1] == 21 && values[2] == -29 && values[4] == 50);
    assert_real(values[3], 0.5);
}

static void a_refused_write_changes_nothing(void **state)
{
    long long knob = 1;
    double real = 2;
    expose("knob", PAPI_SDE_RW | PAPI_SDE_INSTANT, PAPI_SDE_long_long, &knob);
    expose("real", PAPI_SDE_RW | PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    const int set = set_of(EVENT("knob"), EVENT("real"));
    assert_ok(PAPI_start(set));
    long long values[] = {10, bits_of(NAN)};
    assert_refused(PAPI_write(set, values), PAPI_EINVAL, "beyond 4.8e24");
    assert_true(knob == 1 && real == 2);

    values[1] = bits_of(20);
    real = INFINITY;
    assert_refused(PAPI_write(set, values), PAPI_ECLOST, "beyond 4.8e24");
    assert_true(knob == 1 && real == INFINITY);

    real = 2;
    assert_ok(PAPI_stop(set, NULL));
    assert_ok(papi_sde_unregister_counter(library, "real"));
    create("real", PAPI_SDE_RW | PAPI_SDE_DELTA);
    assert_refused(PAPI_write(set, values), PAPI_EINVAL, "type has changed");
    assert_int_equal(knob, 1);
}

/* The bindings ask what a value means after they have read it. */
static void a_last_value_is_still_described_as_real(void **state)
{
    double real = 2.5;
    expose("last", PAPI_SDE_INSTANT, PAPI_SDE_double, &real);
    const int set = set_of(EVENT("last"));
    long long value;
    assert_ok(PAPI_start(set));
    assert_ok(papi_sde_unregister_counter(library, "last"));
    assert_ok(PAPI_stop(set, &value));
    assert_real(value, 2.5);
    assert_int_equal(info_of(code_of(EVENT("last")))->data_type, PAPI_DATATYPE_FP64);
}

static void join(const char *group, uint32_t operation, const char *first, const char *second)
{
    assert_ok(papi_sde_add_counter_to_group(library, first, group, operation));
    assert_ok(papi_sde_add_counter_to_group(library, second, group, operation));
}

static void groups_combine_their_members(void **state)
{
    long long a = -100, b = -200;
    double level = 0.5;
    expose("a", PAPI_SDE_DELTA, PAPI_SDE_long_long, &a);
    expose("b", PAPI_SDE_DELTA, PAPI_SDE_long_long, &b);
    expose("level", PAPI_SDE_INSTANT, PAPI_SDE_double, &level);
    join("sum", PAPI_SDE_SUM, "a", "b");
    join("sum", PAPI_SDE_SUM, "a", "b");
    join("max", PAPI_SDE_MAX, "a", "b");
    join("min", PAPI_SDE_MIN, "a", "b");
    join("mixed", PAPI_SDE_SUM, "sum", "level");
    const int set = set_of(EVENT("sum"), EVENT("max"), EVENT("min"), EVENT("mixed"));
    long long values[4];
    assert_ok(PAPI_start(set));
    a += 1, b += 20;
    assert_ok(PAPI_read(set, values));
    assert_true(values[0] == 21 && values[1] == -99 && values[2] == -180);
    assert_real(values[3], 21.5);

    /* A member that goes leaves what it counted, and one may come. */
    long long c = 0;
    assert_ok(papi_sde_unregister_counter(library, "b"));
    expose("c", PAPI_SDE_DELTA, PAPI_SDE_long_long, &c);
    assert_ok(papi_sde_add_counter_to_group(library, "c", "sum", PAPI_SDE_SUM));
    b += 5000, c += 300;
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 321 && values[1] == -99 && values[2] == -99);
}

static void bad_groups_are_refused(void **state)
{
    create("a", PAPI_SDE_DELTA);
    assert_ok(papi_sde_create_counting_set(library, "set", NULL));
    assert_ok(papi_sde_add_counter_to_group(library, "a", "inner", PAPI_SDE_SUM));
    assert_ok(papi_sde_add_counter_to_group(library, "inner", "outer", PAPI_SDE_SUM));
    const struct {
        const char *member, *group;
        uint32_t operation;
    } bad[] = {{"outer", "inner", PAPI_SDE_SUM}, {"inner", "inner", PAPI_SDE_SUM},
               {"a", "inner", PAPI_SDE_MAX},     {"inner", "a", PAPI_SDE_SUM},
               {"set", "inner", PAPI_SDE_SUM},   {"none", "inner", PAPI_SDE_SUM},
               {"a", NULL, PAPI_SDE_SUM},        {"a", "new", 3}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_result(
            papi_sde_add_counter_to_group(library, bad[i].member, bad[i].group, bad[i].operation),
            SDE_EINVAL);
}

static void bad_calls_are_refused(void **state)
{
    long long number = 0;
    char name[2000];
    void *counter = create("c", PAPI_SDE_DELTA);
    memset(name, 'x', sizeof name - 1);
    name[sizeof name - 1] = 0;
    assert_null(papi_sde_init(NULL));
    assert_ptr_equal(papi_sde_init("lib"), library);
    assert_result(papi_sde_register_counter(library, NULL, 0, 0, &number), SDE_EINVAL);
    assert_result(papi_sde_register_counter(library, name, 0, 0, &number), SDE_EINVAL);
    assert_result(papi_sde_register_counter(library, "n", 0, 4, &number), SDE_EINVAL);
    assert_result(papi_sde_register_counter(library, "n", 0x20, 0, &number), SDE_ECMP);
    assert_result(papi_sde_register_counter(counter, "n", 0, 0, &number), SDE_EINVAL);
    assert_result(papi_sde_inc_counter(library, 1), SDE_EINVAL);
    assert_result(papi_sde_record(counter, sizeof number, &number), SDE_EINVAL);
    assert_result(papi_sde_unregister_counter(library, "n"), SDE_EINVAL);
    assert_result(papi_sde_describe_counter(library, "n", "text"), SDE_EINVAL);
    assert_null(papi_sde_get_counter_handle(library, "n"));
    assert_ok(papi_sde_register_counter(NULL, "n", 0, 0, &number));
    assert_ok(papi_sde_inc_counter(NULL, 1));

    /* The longest name is still one that libpapi takes. */
    char full[PAPI_HUGE_STR_LEN];
    name[1000 - strlen("lib::")] = 0;
    assert_ok(papi_sde_create_recorder(library, name, sizeof(int), papi_sde_compare_int, NULL));
    snprintf(full, sizeof full, EVENT("%.1000s:MED"), name);
    assert_ok(PAPI_query_named_event(full));
}

static void they_mix_with_other_components(void **state)
{
    enum { PAGES = 100 };
    skip_case_without("page-faults");
    double real = 1;
    void *counter = create("c", PAPI_SDE_DELTA);
    expose("r", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
    for (int multiplexes = 0; multiplexes < 2; multiplexes++) {
        const int set = set_of(EVENT("r"), "page-faults", EVENT("missing"), EVENT("c"));
        long long values[4];
        double shares[4];
        if (multiplexes)
            assert_ok(PAPI_set_multiplex(set));
        assert_ok(PAPI_start(set));
        fault_pages(PAGES);
        real += 0.125;
        papi_sde_inc_counter(counter, 9);
        assert_ok(PAPI_stop(set, values));
        assert_ok(papillon_coverage(set, shares));
        assert_real(values[0], 0.125);
        assert_between(values[1], PAGES, 2 * PAGES);
        assert_true(values[2] == -1 && values[3] == 9 && shares[0] == 1 && shares[2] == 1);
    }
}

static void sets_of_others_refuse_them(void **state)
{
    create("c", PAPI_SDE_DELTA);
    const int set = set_of(EVENT("c"));
    PAPI_option_t inherit = {.inherit = {set, PAPI_INHERIT_ALL}};
    assert_refused(PAPI_attach(set, (unsigned long)getpid()), PAPI_ENOSUPP, "only the process");
    assert_refused(PAPI_set_opt(PAPI_INHERIT, &inherit), PAPI_ENOSUPP, "only the process");
    PAPI_option_t cpu = {.cpu = {set, 0}};
    assert_refused(PAPI_set_opt(PAPI_CPU_ATTACH, &cpu), PAPI_ENOSUPP, "counts a CPU");
}

static void names_may_differ_in_case_and_lack_the_component(void **state)
{
    long long upper = 1, lower = 2, other = 3;
    expose("N", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &upper);
    expose("n", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &lower);
    expose("Two Words", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &other);
    const int set = set_of(EVENT("N"), EVENT("n"), "SDE:::LIB::two words", "lib::n");
    long long values[4];
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 1 && values[1] == 2 && values[2] == 3 && values[3] == 2);
    assert_refused(PAPI_query_named_event("lib::later"), PAPI_ENOEVNT, "lib::later");
    assert_refused(PAPI_query_named_event("sde:::later"), PAPI_ENOEVNT, "LIBRARY::NAME");
}

static const char *listing(void)
{
    static char names[256];
    const int component = PAPI_get_component_index("sde");
    int code = PAPI_NATIVE_MASK;
    int count = 0;
    size_t length = 0;
    names[0] = 0;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_cmp_event(&code, step, component) == PAPI_OK;
         step = PAPI_ENUM_EVENTS, count++)
        length += (size_t)snprintf(names + length, sizeof names - length, "%.50s=%.50s;",
                                   info_of(code)->symbol, info_of(code)->long_descr);
    assert_int_equal(PAPI_get_component_info(component)->disabled, 0);
    assert_int_equal(PAPI_get_component_info(component)->num_native_events, count);
    return names;
}

static void the_listing_follows_the_registrations(void **state)
{
    assert_string_equal(listing(), "");
    create("one", PAPI_SDE_DELTA);
    code_of(EVENT("unregistered"));
    assert_string_equal(listing(), EVENT("one=lib::one;"));
    expose("two", PAPI_SDE_DELTA, PAPI_SDE_int, NULL);
    assert_ok(papi_sde_describe_counter(library, "one", "First"));
    assert_string_equal(listing(), EVENT("one=First;") EVENT("two=lib::two;"));
    assert_ok(papi_sde_destroy_counter(library, "two"));
    assert_string_equal(listing(), EVENT("one=First;"));
    assert_ok(papi_sde_shutdown(library));
    assert_string_equal(listing(), "");
}

static void user_events_take_whole_counters(void **state)
{
    char path[] = "/tmp/papillon-sde-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fputs("EVENT,BOTH,DERIVED_ADD," EVENT("x") "," EVENT("y") "\n", file);
    fclose(file);
    PAPI_shutdown();
    setenv("PAPI_USER_EVENTS_FILE", path, 1);
    assert_int_equal(PAPI_library_init(PAPI_VER_CURRENT), PAPI_VER_CURRENT);
    assert_refused(PAPI_query_named_event("BOTH"), PAPI_ENOEVNT, "not registered yet");
    unsetenv("PAPI_USER_EVENTS_FILE");
    unlink(path);

    void *x = create("x", PAPI_SDE_DELTA);
    void *y = create("y", PAPI_SDE_DELTA);
    const int set = set_of("BOTH");
    long long value;
    assert_ok(PAPI_start(set));
    papi_sde_inc_counter(x, 3);
    papi_sde_inc_counter(y, 40);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 43);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SDE_TEST(the_listing_follows_the_registrations),
        SDE_TEST(totals_and_levels_of_every_type),
        SDE_TEST(an_int_may_wrap),
        SDE_TEST(a_real_total_is_the_difference_of_its_doubles),
        SDE_TEST(callbacks_give_values),
        SDE_TEST(created_counters_add_and_reset),
        SDE_TEST(accum_adds_totals_and_replaces_levels),
        SDE_TEST(write_sets_only_what_is_writable),
        SDE_TEST(a_refused_write_changes_nothing),
        SDE_TEST(a_last_value_is_still_described_as_real),
        SDE_TEST(groups_combine_their_members),
        SDE_TEST(bad_groups_are_refused),
        SDE_TEST(bad_calls_are_refused),
        SDE_TEST(they_mix_with_other_components),
        SDE_TEST(sets_of_others_refuse_them),
        SDE_TEST(names_may_differ_in_case_and_lack_the_component),
        SDE_TEST(user_events_take_whole_counters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
