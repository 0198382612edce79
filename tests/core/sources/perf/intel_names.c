/* libpfm4's names for Intel's CPUs: their modifiers, and the codes that it has wrong. */
#include <stdlib.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

static void assert_code(const char *name, uint64_t config, uint64_t config1)
{
    assert_ok(PAPI_query_named_event(name));
    if (fake.latest_attr.config != config || fake.latest_attr.config1 != config1)
        fail_msg("%s is %#llx, %#llx", name, (unsigned long long)fake.latest_attr.config,
                 (unsigned long long)fake.latest_attr.config1);
}

/* The codes are Intel's, as intel_codes.sh finds them where it has Intel's data. */
static void wrong_codes_are_corrected(void **state)
{
    assert_code("spr::TOPDOWN:BAD_SPEC_SLOTS", 0x4a4, 0);
    assert_code("spr::TOPDOWN.BACKEND_BOUND_SLOTS", 0x2a4, 0);
    assert_code("icx::topdown:backend_bound_slots:k", 0x2a4, 0);
    assert_code("spr::TOPDOWN:BR_MISPREDICT_SLOTS", 0x8a4, 0);
    assert_code("spr::TOPDOWN:MEMORY_BOUND_SLOTS", 0x10a4, 0);
    assert_code("spr::TOPDOWN:SLOTS", 0x400, 0);
    assert_code("spr::CPU_CLK_UNHALTED:THREAD", 0x3c, 0);
    assert_code("icx::MEM_LOAD_MISC_RETIRED:UC", 0x4d4, 0);
    assert_code("spr::UOPS_RETIRED:MS", 0x4c2, 8);
    assert_code("spr::INT_MISC:UNKNOWN_BRANCH_CYCLES", 0x40ad, 7);
    assert_code("spr::ARITH:IDIV_ACTIVE", 0x10008b0, 0);
    assert_code("skx::UOPS_RETIRED:STALL_CYCLES", 0x18002c2, 0);
    assert_code("hswep_unc_imc3::UNC_M_CAS_COUNT:RD_RMM", 0x2004, 0);
    assert_code("hswep_unc_imc0::UNC_M_RD_CAS_RANK5:BANKG1", 0x12b5, 0);
    assert_refused(PAPI_query_named_event("icx::TOPDOWN:BR_MISPREDICT_SLOTS"), PAPI_ENOEVNT,
                   "Intel does not list");
}

static void a_correction_keeps_the_modifiers(void **state)
{
    assert_code("spr::UOPS_RETIRED:MS:c=3:e", 0x30404c2, 8);
    assert_code("spr::ARITH:IDIV_ACTIVE:c=2", 0x20008b0, 0);
    assert_code("hswep_unc_imc0::UNC_M_RD_CAS_RANK5:BANKG1:e:t=2", 0x20412b5, 0);
    assert_refused(
        PAPI_query_named_event("ivbep_unc_ha0::UNC_H_RING_AD_USED:CW_VR1_ODD:CW_VR0_EVEN"),
        PAPI_EATTR, "each mask apart");
}

static void the_modifiers_of_the_code_are_honoured(void **state)
{
    assert_code("perf_event:::skx::L1D:REPLACEMENT:e:i:c=2:t", 0x2a40151, 0);
    assert_code("skx::L1D:REPLACEMENT:intx:intxcp", 0x300000151, 0);
    assert_code("skx::FRONTEND_RETIRED:IDQ_4_BUBBLES:fe_thres=8", 0x1c6, 0x400806);
}

/* libpfm4 by itself refuses h on Intel, and precise on an event without PEBS. */
static void those_of_the_kernel_apply_to_every_event(void **state)
{
    assert_code("skx::L1D:uh:REPLACEMENT:precise=2:hw_smpl:excl:freq=99", 0x151, 0);
    const struct perf_event_attr *attr = &fake.latest_attr;
    assert_true(!attr->exclude_user && attr->exclude_kernel && !attr->exclude_hv);
    assert_true(!attr->precise_ip && !attr->sample_period && !attr->exclusive);
    assert_true(attr->exclude_guest && !attr->exclude_host);
    assert_code("skx::L1D.REPLACEMENT.mg", 0x151, 0);
    assert_true(!attr->exclude_guest && attr->exclude_host);
    assert_code("amd64_fam19h_zen3::RETIRED_OPS:g", 0xc1, 0);
    assert_true(!attr->exclude_guest && attr->exclude_host);
    assert_code("skx::L1D:REPLACEMENT:mg:mh:cpu=1", 0x151, 0);
    assert_true(!attr->exclude_guest && !attr->exclude_host && fake.latest_cpu == 1);
}

/* libpfm4 spells an uncore event in full with every mode switched on. */
static void an_uncore_event_takes_all_modes_or_none(void **state)
{
    fake_file(PMUS "uncore_imc_0/type", "20");
    fake_file(PMUS "uncore_imc_0/cpumask", "0");
    const char *name = "skx_unc_imc0::UNC_M_CAS_COUNT:RD:e=0:u=1:k=1:mg=1:mh=1:excl=0";
    assert_code(name, 0x304, 0);
    const struct perf_event_attr *attr = &fake.latest_attr;
    assert_false(attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
                 attr->exclude_guest);
    papillon_event_t event;
    assert_ok(papillon_describe_event(name, &event, sizeof event));
    assert_string_equal(event.name, "skx_unc_imc0::UNC_M_CAS_COUNT:RD");
    assert_refused(PAPI_query_named_event("skx_unc_imc0::UNC_M_CAS_COUNT:RD:mh"), PAPI_EATTR,
                   "guests");
}

static void what_the_kernel_would_drop_is_refused(void **state)
{
    fake_file(PMUS "cpu/type", "4");
    fake_file(PMUS "cpu/format/event", "config:0-7");
    assert_refused(PAPI_query_named_event("skx::L1D:REPLACEMENT:intx"), PAPI_EATTR, "TSX");
    assert_refused(PAPI_query_named_event("skx::L1D:REPLACEMENT:t"), PAPI_EATTR, "both threads");
    fake_file(PMUS "cpu/format/in_tx", "config:32");
    assert_code("skx::L1D:REPLACEMENT:intx", 0x100000151, 0);
    assert_refused(PAPI_query_named_event("skx::MEM_TRANS_RETIRED:LOAD_LATENCY:ldlat=30"),
                   PAPI_ENOSUPP, "PEBS");
}

static void a_pinned_event_is_not_scaled(void **state)
{
    const int set = set_of("skx::L1D:REPLACEMENT:pinned", "instructions");
    long long values[2];
    double shares[2];
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    fake_count(PERF_TYPE_RAW, 0x151, 100);
    fake_count_instructions(100);
    fake_pass_time(100, 25);
    assert_ok(PAPI_stop(set, values));
    assert_ok(papillon_coverage(set, shares));
    assert_true(values[0] == 100 && shares[0] == 1 && values[1] == 400 && shares[1] == 0.25);
}

int main(void)
{
    setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
    const struct CMUnitTest tests[] = {
        FAKE_TEST(wrong_codes_are_corrected),
        FAKE_TEST(a_correction_keeps_the_modifiers),
        FAKE_TEST(the_modifiers_of_the_code_are_honoured),
        FAKE_TEST(those_of_the_kernel_apply_to_every_event),
        FAKE_TEST(an_uncore_event_takes_all_modes_or_none),
        FAKE_TEST(what_the_kernel_would_drop_is_refused),
        FAKE_TEST(a_pinned_event_is_not_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
