/* The Zen 3 table, derived presets and the flop rates. Codes are AMD's, with the mask above. */
#include <stdlib.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { BRANCHES = 0xc2, TAKEN = 0xc4, CONDITIONAL = 0xd1, FLOPS = 0x0f03 };

static PAPI_event_info_t info;

static void presets_open_the_documented_codes(void **state)
{
    const struct {
        int preset;
        uint64_t config;
    } cases[] = {{PAPI_FP_OPS, FLOPS},       {PAPI_L1_DCM, 0xe860}, {PAPI_L1_ICM, 0x1060},
                 {PAPI_L1_TCM, 0xf860},      {PAPI_L2_ICM, 0x0164}, {PAPI_L2_TCH, 0xf664},
                 {PAPI_BR_MSP, 0x1000000c7}, {PAPI_TLB_DM, 0xff45}, {PAPI_LD_INS, 0x0529},
                 {PAPI_L1_ICA, 0x100001f8e}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(PAPI_query_event(cases[i].preset));
        assert_int_equal(fake.latest_attr.type, PERF_TYPE_RAW);
        assert_int_equal(fake.latest_attr.config, cases[i].config);
    }
    assert_refused(PAPI_query_event(PAPI_DP_OPS), PAPI_ENOEVNT, "Use PAPI_FP_OPS");
    assert_refused(PAPI_query_event(PAPI_FNV_INS), PAPI_ENOEVNT, "papi list");
}

static void libpfm_names_take_masks_and_modifiers(void **state)
{
    assert_refused(PAPI_query_named_event("LS_DISPATCH"), PAPI_EATTR, "unit mask");
    assert_refused(PAPI_query_named_event("LS_DISPATHC:LD_DISPATCH"), PAPI_ENOEVNT,
                   "::LS_DISPATCH?");
    assert_ok(PAPI_query_named_event("ls_dispatch:store_dispatch:c=2:i:k"));
    assert_int_equal(fake.latest_attr.config, 0x02800229);
    assert_true(fake.latest_attr.exclude_user && !fake.latest_attr.exclude_kernel);

    int code = code_of("amd64_fam19h_zen3::LS_DISPATCH:LD_DISPATCH");
    assert_result(PAPI_enum_event(&code, PAPI_NTV_ENUM_UMASKS), PAPI_ENOEVNT);
}

static void derived_presets_add_and_subtract(void **state)
{
    const int set = set_of("PAPI_BR_TKN", "PAPI_BR_NTK", "PAPI_BR_UCN", "PAPI_BR_CN");
    long long values[4];
    assert_ok(PAPI_start(set));
    assert_int_equal(fake_open_count(), 3);
    /* 60 conditional branches taken, 30 not taken, and 10 jumps. */
    fake_count(PERF_TYPE_RAW, BRANCHES, 100);
    fake_count(PERF_TYPE_RAW, CONDITIONAL, 90);
    fake_count(PERF_TYPE_RAW, TAKEN, 70);
    assert_ok(PAPI_read(set, values));
    assert_memory_equal(values, ((long long[]){60, 30, 10, 90}), sizeof values);

    assert_ok(PAPI_write(set, (long long[]){1, 2, 3, 4}));
    fake_count(PERF_TYPE_RAW, CONDITIONAL, 5);
    assert_ok(PAPI_stop(set, values));
    /* The difference for PAPI_BR_UCN would be negative. */
    assert_memory_equal(values, ((long long[]){6, 2, 3, 9}), sizeof values);
}

static void derived_presets_show_their_terms(void **state)
{
    assert_ok(PAPI_get_event_info(PAPI_BR_TKN, &info));
    assert_string_equal(info.derived, "DERIVED_POSTFIX");
    assert_string_equal(info.postfix, "N0|N1|+|N2|-|");
    assert_int_equal(info.count, 3);
    assert_int_equal(code_of(info.name[2]), info.code[2]);
    assert_string_equal(info.name[2], "EX_RET_BRN");
    assert_ok(PAPI_get_event_info(PAPI_BR_UCN, &info));
    assert_string_equal(info.derived, "DERIVED_SUB");
    assert_ok(PAPI_get_event_info(PAPI_TLB_TL, &info));
    assert_string_equal(info.derived, "DERIVED_ADD");
}

static void do_five_million_flops(void)
{
    fake_count(PERF_TYPE_RAW, FLOPS, 5000000);
    for (const long long end = PAPI_get_virt_usec() + 2000; PAPI_get_virt_usec() < end;) {
    }
}

static void flops_rate_runs_from_the_previous_call(void **state)
{
    float real;
    float cpu;
    float rate;
    long long flops;
    assert_ok(PAPI_flops_rate(PAPI_FP_OPS, &real, &cpu, &flops, &rate));
    for (int round = 0; round < 3; round++) {
        do_five_million_flops();
        assert_ok(PAPI_flops_rate(PAPI_FP_OPS, &real, &cpu, &flops, &rate));
        assert_int_equal(flops, 5000000);
        assert_between(rate * cpu, 4.99, 5.01);
    }
}

static void flops_run_from_the_first_call_and_their_rate_from_the_last(void **state)
{
    float real;
    float cpu;
    float rate;
    long long flops;
    assert_result(PAPI_flops_rate(PAPI_TOT_INS, &real, &cpu, &flops, &rate), PAPI_ENOEVNT);
    assert_refused(PAPI_flips(&real, &cpu, &flops, &rate), PAPI_ENOEVNT, "Use PAPI_FP_OPS");
    assert_ok(PAPI_flops(&real, &cpu, &flops, &rate));
    assert_true(real == 0 && cpu == 0 && flops == 0 && rate == 0);
    for (int round = 1; round <= 2; round++) {
        const double earlier = cpu;
        do_five_million_flops();
        assert_ok(PAPI_flops(&real, &cpu, &flops, &rate));
        assert_int_equal(flops, round * 5000000);
        assert_between(rate * (cpu - earlier), 4.99, 5.01);
    }
    assert_ok(PAPI_rate_stop());
}

static void flops_are_refused_where_the_kernel_does_not_pair(void **state)
{
    fake_file("/proc/cpuinfo", "vendor_id: AuthenticAMD\ncpu family: 25\nmodel: 1\nstepping: 1");
    assert_ok(PAPI_query_event(PAPI_FP_OPS));
    fake.predates_pairing = true;
    assert_refused(PAPI_query_event(PAPI_FP_OPS), PAPI_ENOSUPP, "pair of counters");
    assert_refused(PAPI_query_named_event("r0803"), PAPI_ENOSUPP, "pair of counters");
    assert_ok(PAPI_query_named_event("r100000803"));

    /* On Intel, that code is an ordinary event. */
    fake_file("/proc/cpuinfo", "vendor_id: GenuineIntel\ncpu family: 6\nmodel: 85\nstepping: 4");
    assert_ok(PAPI_query_named_event("r0803"));
}

static void generic_events_with_dropped_codes_end_with_zen_3(void **state)
{
    static const char *const names[] = {"L1-icache-loads", "L1-icache-load-misses",
                                        "stalled-cycles-frontend", "stalled-cycles-backend"};
    fake_file(PMUS "cpu/events/stalled-cycles-frontend", "event=0x87,umask=0x02");
    fake_file(PMUS "cpu/events/stalled-cycles-backend", "event=0x87,umask=0x01");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fake_file("/proc/cpuinfo",
                  "vendor_id: AuthenticAMD\ncpu family: 25\nmodel: 1\nstepping: 1");
        assert_ok(PAPI_query_named_event(names[i]));
        fake_file("/proc/cpuinfo",
                  "vendor_id: AuthenticAMD\ncpu family: 25\nmodel: 17\nstepping: 1");
        assert_refused(PAPI_query_named_event(names[i]), PAPI_ENOEVNT, "dropped with Zen 4");
    }
    fake_file(PMUS "cpu/events/stalled-cycles-frontend", "event=0xa9");
    assert_ok(PAPI_query_named_event("stalled-cycles-frontend"));
}

int main(void)
{
    setenv("LIBPFM_FORCE_PMU", "amd64_fam19h_zen3", 1);
    const struct CMUnitTest tests[] = {
        FAKE_TEST(presets_open_the_documented_codes),
        FAKE_TEST(libpfm_names_take_masks_and_modifiers),
        FAKE_TEST(flops_are_refused_where_the_kernel_does_not_pair),
        FAKE_TEST(generic_events_with_dropped_codes_end_with_zen_3),
        FAKE_TEST(derived_presets_add_and_subtract),
        FAKE_TEST(derived_presets_show_their_terms),
        FAKE_TEST(flops_rate_runs_from_the_previous_call),
        FAKE_TEST(flops_run_from_the_first_call_and_their_rate_from_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
