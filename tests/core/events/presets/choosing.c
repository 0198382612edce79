/* Which table a CPU gets, and what its rows mean there. The codes are the vendors', typed anew. */
#include <perfmon/pfmlib.h>
#include <stdlib.h>
#include <string.h>

#include "pretend.h"
#include "sources/perf/cpus/identity.h"

static PAPI_event_info_t info;

static void the_signature_chooses_the_table(void **state)
{
    static const struct {
        struct cpu_signature cpu;
        const char *table;
    } cases[] = {
        {{VENDOR_AMD, 0x19, 0x01, 1}, "amd64_fam19h_zen3"}, /* Milan */
        {{VENDOR_AMD, 0x19, 0x18, 1}, "amd64_fam19h_zen4"}, /* Threadripper */
        {{VENDOR_AMD, 0x19, 0x61, 2}, "amd64_fam19h_zen4"}, /* Ryzen 7000 */
        {{VENDOR_AMD, 0x19, 0x90, 1}, "amd64_fam19h_zen4"}, /* MI300A */
        {{VENDOR_AMD, 0x19, 0xa0, 2}, "amd64_fam19h_zen4"}, /* Bergamo */
        {{VENDOR_AMD, 0x1a, 0x02, 1}, "amd64_fam1ah_zen5"}, /* Turin */
        {{VENDOR_AMD, 0x1a, 0x50, 0}, ""},                  /* Zen 6 */
        {{VENDOR_AMD, 0x17, 0x01, 2}, ""},                  /* Zen 1 */
        {{VENDOR_OTHER, 0x19, 0x01, 1}, ""},
        {{VENDOR_INTEL, 6, 0x55, 4}, "skx"},
        {{VENDOR_INTEL, 6, 0x55, 5}, "clx"},
        {{VENDOR_INTEL, 6, 0xcf, 2}, "emr"},
        {{VENDOR_INTEL, 6, 0xb7, 1}, "adl_glc adl_grt"},
        {{VENDOR_INTEL, 19, 0x8f, 0}, ""},
        {{VENDOR_ARM, 0x41, 0xd49, 0x02}, "arm_n2"},
        {{VENDOR_ARM, 0x41, 0xd49, 0x03}, "arm_n2_r0p3"},
        {{VENDOR_ARM, 0x41, 0xd49, 0x10}, "arm_n2_r0p3"},
        {{VENDOR_ARM, 0x6d, 0xd49, 0x00}, "arm_n2"}, /* Cobalt 100 */
        {{VENDOR_ARM, 0x41, 0xd84, 0x01}, "arm_v3"},
        {{VENDOR_ARM, 0x48, 0xd84, 0x01}, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pretend_signature(cases[i].cpu);
        assert_string_equal(cpu_identity_table(), cases[i].table);
    }
}

/* The kernel decodes CPUID by itself, and a root of "/" makes the library read what it wrote. */
static void cpuid_agrees_with_the_kernel(void **state)
{
    unsetenv("PAPILLON_SYSROOT");
    const struct cpu_signature direct = cpu_signature_read();
    setenv("PAPILLON_SYSROOT", "/", 1);
    const struct cpu_signature written = cpu_signature_read();
    assert_memory_equal(&direct, &written, sizeof direct);
}

static void only_pmus_with_the_same_codes_match(void **state)
{
    pretend_table("emr");
    assert_true(cpu_identity_matches("emr") && cpu_identity_matches("spr"));
    assert_true(cpu_identity_matches("ix86arch") && !cpu_identity_matches("icx"));
    pretend_table("amd64_fam19h_zen4");
    assert_false(cpu_identity_matches("amd64_fam19h_zen3"));
    pretend_signature((struct cpu_signature){VENDOR_AMD, 0x1a, 0x50, 0});
    assert_true(cpu_identity_matches("amd64_fam1ah_zen6"));
}

static void later_amd_cpus_do_not_get_the_kernels_stale_codes(void **state)
{
    const int stale[] = {PAPI_L1_ICM, PAPI_L1_TCM, PAPI_STL_ICY, PAPI_RES_STL};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        pretend_signature((struct cpu_signature){VENDOR_AMD, 0x1a, 0x50, 0});
        assert_refused(PAPI_query_event(stale[i]), PAPI_ENOEVNT, "no longer has");
        assert_ok(PAPI_query_event(PAPI_L1_DCM));
        pretend_signature((struct cpu_signature){VENDOR_AMD, 0x1a, 0x44, 0});
        assert_ok(PAPI_query_event(stale[i]));
        assert_int_equal(fake.latest_attr.type, PERF_TYPE_RAW);
        pretend_signature((struct cpu_signature){VENDOR_AMD, 0x17, 0x01, 0});
        assert_ok(PAPI_query_event(stale[i]));
    }
}

static void a_preset_shares_its_counter_with_each_spelling(void **state)
{
    pretend_table("gnr");
    const int set = set_of("PAPI_L2_TCM", "L2_LINES_IN:ALL", "gnr::l2_lines_in.all:u", "r1f25");
    long long values[4];
    assert_ok(PAPI_start(set));
    assert_int_equal(fake_open_count(), 1);
    fake_count(PERF_TYPE_RAW, 0x1f25, 70);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){70, 70, 70, 70}), sizeof values);

    assert_ok(PAPI_get_event_info(PAPI_L2_TCM, &info));
    assert_string_equal(info.name[0], "L2_LINES_IN:ALL");
    assert_int_equal(code_of(info.name[0]), info.code[0]);
    papillon_event_t event;
    assert_ok(papillon_describe_event("l2_lines_in.all:k", &event, sizeof event));
    assert_string_equal(event.name, "gnr::L2_LINES_IN:ALL:k");
    assert_ok(PAPI_query_named_event("L2_LINES_IN:ALL:k"));
    assert_true(fake.latest_attr.exclude_user && !fake.latest_attr.exclude_kernel);
    /* Neither another CPU's events nor further masks pass for one of these. */
    assert_result(PAPI_query_named_event("skx::L2_LINES_IN:ALL"), PAPI_ENOEVNT);
    assert_result(PAPI_query_named_event("L2_LINES_IN:ALL:SOME"), PAPI_ENOEVNT);
    assert_result(PAPI_query_named_event("EX_RET_BRN"), PAPI_ENOEVNT);
}

struct count {
    uint64_t config;
    uint64_t amount;
};

/* A stream of 1000 lines from memory. Prefetchers fetch 900 of them, which L1 then finds in L2. */
static void misses_include_prefetches(void **state)
{
    static const struct {
        const char *table;
        struct count counts[6];
    } cases[] = {
        {"skx", {{0x1ff1, 1000}, {0xc724, 900}, {0x2724, 100}, {0x412e, 1000}}},
        {"icx", {{0x1ff1, 1000}, {0xc724, 900}, {0x2724, 100}, {0x412e, 1000}}},
        {"emr", {{0x1f25, 1000}, {0xc724, 900}, {0x2724, 100}, {0x412e, 1000}}},
        {"amd64_fam17h_zen2",
         {{0x0964, 100}, {0x0864, 100}, {0xff64, 1000}, {0xff72, 900}, {0x5843, 100}}},
        {"amd64_fam19h_zen3",
         {{0x0964, 100}, {0x0864, 100}, {0xff64, 1000}, {0xff72, 900}, {0x5c44, 100}}},
        {"amd64_fam19h_zen4",
         {{0x0964, 100}, {0x0864, 100}, {0xff64, 1000}, {0xff72, 900}, {0xdc44, 100}}},
        {"amd64_fam1ah_zen5",
         {{0x0964, 100}, {0x0864, 100}, {0xff64, 1000}, {0x1f72, 900}, {0xdc44, 100}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pretend_table(cases[i].table);
        const int set = set_of("PAPI_L2_TCM", "PAPI_L2_DCM", "PAPI_L2_TCA", "PAPI_L3_TCM");
        long long values[4];
        assert_ok(PAPI_start(set));
        for (const struct count *count = cases[i].counts; count->config; count++)
            fake_count(PERF_TYPE_RAW, count->config, count->amount);
        assert_ok(PAPI_stop(set, values));
        assert_memory_equal(values, ((long long[]){1000, 1000, 1900, 1000}), sizeof values);
    }
}

static void notes_say_what_is_left_out(void **state)
{
    pretend_table("arm_v2");
    assert_ok(PAPI_get_event_info(PAPI_L1_DCM, &info));
    assert_non_null(strstr(info.note, "Prefetched lines do not count"));
    assert_ok(PAPI_query_event(PAPI_L3_TCM));
    assert_int_equal(fake.latest_attr.config, 0x37);
    pretend_table("arm_v1");
    assert_refused(PAPI_query_event(PAPI_FP_INS), PAPI_ENOEVNT, "only the scalar ones");
}

/* libpfm4 has 0x01 for this mask. It chooses its CPU once in a process. */
static void check_forced_skylake(void *unused)
{
    unsetenv("LIBPFM_DISABLED_PMUS");
    setenv("LIBPFM_FORCE_PMU", "skx", 1);
    pretend_table("amd64_fam1ah_zen5");
    require(strcmp(table_in_use(), "skx") == 0);
    require(PAPI_query_event(PAPI_STL_CCY) == PAPI_OK && fake.latest_attr.config == 0x18002c2);
    require(fake_machine_down(NULL) == 0);
}

static void a_forced_pmu_chooses_the_table_and_the_vendor_its_codes(void **state)
{
#ifndef __x86_64__
    skip_because("libpfm4 has Intel's tables only on x86");
#endif
    in_child(check_forced_skylake, NULL);
    require(fake_machine_up(NULL) == 0);
}

/* libpfm4 4.12 takes Zen 4 for Zen 3, as this one does once the variable has gone. */
static void check_mistaken_libpfm(void *unused)
{
    unsetenv("LIBPFM_DISABLED_PMUS");
    setenv("LIBPFM_FORCE_PMU", "amd64_fam19h_zen3", 1);
    require(pfm_initialize() == PFM_SUCCESS);
    unsetenv("LIBPFM_FORCE_PMU");
    pretend_table("amd64_fam19h_zen4");
    require(PAPI_query_event(PAPI_LD_INS) == PAPI_OK && fake.latest_attr.config == 0x529);
    require(papillon_pmu_warning() == NULL);
    require(PAPI_query_named_event("RETIRED_NEAR_RETURNS") == PAPI_OK);
    require(papillon_pmu_warning() != NULL);
    require(fake_machine_down(NULL) == 0);
}

static void a_mistaken_libpfm_does_not_discredit_the_presets(void **state)
{
#ifndef __x86_64__
    skip_because("libpfm4 has AMD's tables only on x86");
#endif
    in_child(check_mistaken_libpfm, NULL);
    require(fake_machine_up(NULL) == 0);
}

/* Also requires that each listed name can be counted, if it begins as the wanted one does. */
static bool is_enumerated(const char *wanted)
{
    bool is_found = false;
    int code = PAPI_NATIVE_MASK;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_event(&code, step) == PAPI_OK;
         step = PAPI_ENUM_EVENTS) {
        char name[PAPI_MAX_STR_LEN];
        assert_ok(PAPI_event_code_to_name(code, name));
        is_found = is_found || strcmp(name, wanted) == 0;
        if (strncmp(name, wanted, 2) == 0)
            assert_ok(PAPI_query_event(code));
    }
    return is_found;
}

static void the_terms_are_listed_where_libpfm_lacks_the_cpu(void **state)
{
    pretend_table("amd64_fam1ah_zen5");
    fake_file(PMUS "cpu/type", "4");
    assert_true(is_enumerated("L2_REQUEST_G1:ALL_DC"));
    assert_false(is_enumerated("L2_LINES_IN:ALL"));
    pretend_hybrid(0xaa, "8-15");
    assert_true(is_enumerated("mtl_rwc::L1D:REPLACEMENT"));
    assert_true(is_enumerated("mtl_cmt::ICACHE:MISSES"));
    assert_false(is_enumerated("mtl_cmt::L1D:REPLACEMENT"));
}

static void big_little_keeps_the_generic_presets(void **state)
{
    pretend_table("arm_ac57");
    fake_file(PMUS "armv8_cortex_a57/type", "4");
    fake_file(PMUS "armv8_cortex_a57/cpus", "0-1");
    fake_file(PMUS "armv8_cortex_a53/type", "10");
    fake_file(PMUS "armv8_cortex_a53/cpus", "2-5");
    assert_string_equal(table_in_use(), "");
    assert_ok(PAPI_query_event(PAPI_BR_INS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(a_forced_pmu_chooses_the_table_and_the_vendor_its_codes),
        FAKE_TEST(a_mistaken_libpfm_does_not_discredit_the_presets),
        FAKE_TEST(the_signature_chooses_the_table),
        FAKE_TEST(cpuid_agrees_with_the_kernel),
        FAKE_TEST(only_pmus_with_the_same_codes_match),
        FAKE_TEST(later_amd_cpus_do_not_get_the_kernels_stale_codes),
        FAKE_TEST(a_preset_shares_its_counter_with_each_spelling),
        FAKE_TEST(misses_include_prefetches),
        FAKE_TEST(notes_say_what_is_left_out),
        FAKE_TEST(the_terms_are_listed_where_libpfm_lacks_the_cpu),
        FAKE_TEST(big_little_keeps_the_generic_presets),
    };
    /* Otherwise libpfm4 would answer for an unknown CPU with the host's. */
    setenv("LIBPFM_DISABLED_PMUS", "amd64,hsw,bdw,skl,skx,clx,icl,icx,spr,emr,gnr,adl,arm", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
