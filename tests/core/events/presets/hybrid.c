/* Presets on Intel's hybrid CPUs, whose kinds of core have different codes and formulas. */
#include <string.h>
#include <unistd.h>

#include "../user_events/files.h"
#include "pretend.h"

enum { ALDER_LAKE = 0x97, METEOR_LAKE = 0xaa, ARROW_LAKE_H = 0xc5 };
enum { P = PERF_TYPE_RAW, E = FAKE_ATOM_TYPE };

static PAPI_event_info_t info;

/* On a P-core, 10 scalar operations and 100 on four doubles. Then 7 flops on an E-core. */
static void compute_on_both(void)
{
    fake_move_to(A_P_CORE);
    fake_count(P, 0x01c7, 10);
    fake_count(P, 0x10c7, 100);
    fake_count(P, 0x01c8, 9999); /* the other kind's code */
    fake_move_to(AN_E_CORE);
    fake_count(E, 0x01c8, 7);
    fake_count(E, 0x01c7, 9999);
}

static void each_kind_counts_by_its_own_formula(void **state)
{
    pretend_hybrid(METEOR_LAKE, "8-15");
    assert_string_equal(table_in_use(), "mtl_rwc mtl_cmt");
    const int set =
        set_of("PAPI_DP_OPS", "mtl_cmt::FP_FLOPS_RETIRED:FP64", "cpu_core/config=0x1c7/");
    long long values[3];
    assert_ok(PAPI_start(set));
    assert_int_equal(fake_open_count(), 4);
    compute_on_both();
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){417, 7, 10}), sizeof values);

    assert_ok(PAPI_get_event_info(PAPI_DP_OPS, &info));
    assert_int_equal(info.count, 4);
    assert_string_equal(info.name[0], "mtl_rwc::FP_ARITH_INST_RETIRED:SCALAR_DOUBLE");
    assert_string_equal(info.name[3], "mtl_cmt::FP_FLOPS_RETIRED:FP64");
    assert_string_equal(info.postfix, "N0|N1|2|*|+|N2|4|*|+|N3|+|");
    assert_true(strstr(info.note, "On mtl_rwc: SSE") &&
                strstr(info.note, "On mtl_cmt: By Intel's"));
}

static void multiplexing_scales_by_the_time_on_either_kind(void **state)
{
    pretend_hybrid(METEOR_LAKE, "8-15");
    const int set = set_of("PAPI_DP_OPS");
    long long value;
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    compute_on_both();
    /* Counters were held for 100 + 300 of 800 units of time. */
    fake_pass_time(500, 100);
    fake_move_to(A_P_CORE);
    fake_pass_time(300, 300);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 2 * 417);
}

static void an_attached_thread_may_move_between_the_kinds(void **state)
{
    pretend_hybrid(METEOR_LAKE, "8-15");
    const int set = set_of("PAPI_DP_OPS");
    long long value;
    assert_ok(PAPI_attach(set, (unsigned long)getppid()));
    assert_ok(PAPI_start(set));
    fake_pass_time(100, 100);
    compute_on_both();
    fake_pass_time(100, 100);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 417);
}

static void a_set_attached_to_a_cpu_counts_its_kind(void **state)
{
    pretend_hybrid(METEOR_LAKE, "8-15");
    const int set = set_of("PAPI_DP_OPS");
    long long value;
    assert_ok(PAPI_set_opt(
        PAPI_GRANUL,
        &(PAPI_option_t){.granularity = {.eventset = set, .granularity = PAPI_GRN_SYS}}));
    assert_ok(PAPI_set_opt(PAPI_CPU_ATTACH, &(PAPI_option_t){.cpu = {set, A_P_CORE}}));
    assert_ok(PAPI_start(set));
    compute_on_both();
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 410);
}

static void a_formula_of_the_user_takes_whole_sums(void **state)
{
    pretend_hybrid(METEOR_LAKE, "8-15");
    assert_ok(load_rows("EVENT,MIX,DERIVED_INFIX,N0*N1,PAPI_DP_OPS,PAPI_BR_NTK\n"));
    const int set = set_of("MIX");
    long long value;
    assert_ok(PAPI_start(set));
    fake_count(P, 0x10c4, 2);
    compute_on_both();
    fake_count(E, 0x7ec4, 5);
    fake_count(E, 0xfec4, 4);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 417 * (2 + 5 - 4));
}

static void what_one_kind_cannot_count_is_refused(void **state)
{
    pretend_hybrid(ALDER_LAKE, "8-15");
    assert_refused(PAPI_query_event(PAPI_DP_OPS), PAPI_ENOEVNT,
                   "one kind of core (adl_grt): Gracemont has no events");
    assert_refused(PAPI_query_event(PAPI_L2_ICM), PAPI_ENOEVNT, "one kind of core (adl_grt)");
    assert_refused(PAPI_query_event(PAPI_L1_DCM), PAPI_ENOEVNT, "PAPI_L1_LDM comes nearest");
    assert_ok(PAPI_query_named_event("adl_glc::FP_ARITH_INST_RETIRED:SCALAR_DOUBLE"));
    /* Only the P-core has a row, but the kernel's generic event is for both. */
    assert_ok(PAPI_query_event(PAPI_RES_STL));
    assert_int_equal(fake.latest_attr.type, PERF_TYPE_HARDWARE);
}

static void a_kind_that_is_offline_does_not_matter(void **state)
{
    pretend_hybrid(ALDER_LAKE, "");
    assert_string_equal(table_in_use(), "adl_glc");
    const int set = set_of("PAPI_DP_OPS");
    long long value;
    assert_ok(PAPI_start(set));
    fake_count(P, 0x10c7, 100);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 400);
}

static void a_third_kind_has_its_part_too(void **state)
{
    pretend_hybrid(ARROW_LAKE_H, "8-13");
    fake_file(PMUS "cpu_lowpower/type", "11");
    fake_file(PMUS "cpu_lowpower/cpus", "14-15");
    const int set = set_of("PAPILLON_SLOTS");
    long long value;
    assert_ok(PAPI_start(set));
    fake_count(P, 0x01a4, 5);
    fake_move_to(AN_E_CORE);
    fake_count(E, 0x3c, 100);
    fake_count(11, 0x3c, 1000);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 5 + 8 * 100 + 6 * 1000);
}

/* Its CPUs may be of either kind, and change. */
static void a_virtual_machine_with_one_pmu_gets_no_table(void **state)
{
    pretend_signature((struct cpu_signature){VENDOR_INTEL, 6, ALDER_LAKE, 0});
    fake_file(PMUS "cpu/type", "4");
    assert_string_equal(table_in_use(), "");
    assert_ok(PAPI_query_event(PAPI_BR_INS));
    assert_int_equal(fake.latest_attr.type, PERF_TYPE_HARDWARE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(each_kind_counts_by_its_own_formula),
        FAKE_TEST(multiplexing_scales_by_the_time_on_either_kind),
        FAKE_TEST(an_attached_thread_may_move_between_the_kinds),
        FAKE_TEST(a_set_attached_to_a_cpu_counts_its_kind),
        FAKE_TEST(a_formula_of_the_user_takes_whole_sums),
        FAKE_TEST(what_one_kind_cannot_count_is_refused),
        FAKE_TEST(a_kind_that_is_offline_does_not_matter),
        FAKE_TEST(a_third_kind_has_its_part_too),
        FAKE_TEST(a_virtual_machine_with_one_pmu_gets_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
