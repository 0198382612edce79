/* Machines that are not at hand: without a PMU, with a watchdog, unknown to libpfm4. */
#include <perfmon/pfmlib.h>
#include <stdlib.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

/* It would be most of the time to a first count. This test must come first. */
static void the_usual_events_do_not_start_libpfm(void **state)
{
    assert_ok(PAPI_start(set_of("PAPI_TOT_INS", "PAPI_TOT_CYC", "perf::PAGE-FAULTS", "r08")));
    assert_result(pfm_find_event("cycles"), PFM_ERR_NOINIT);
}

static void a_missing_pmu_is_explained_for_metal_and_for_a_guest(void **state)
{
    fake.counters = 0;
    assert_refused(PAPI_query_event(PAPI_TOT_INS), PAPI_ENOEVNT, "newer kernel");
    fake_file("/proc/cpuinfo", "model name\t: Some CPU\nflags\t\t: fpu hypervisor sse2");
    for (int code = PAPI_PRESET_MASK; code != PAPI_END; code++)
        assert_refused(PAPI_query_event(code), PAPI_ENOEVNT, "virtual machine has no PMU");
    assert_ok(PAPI_query_named_event("task-clock"));

    papillon_machine_t machine;
    fake_file("/.dockerenv", "");
    assert_ok(papillon_get_machine(&machine, sizeof machine));
    assert_string_equal(machine.cpu, "Some CPU");
    assert_string_equal(machine.container, "Docker");
    assert_true(machine.counters == 0 && machine.paranoid == INT_MIN && !machine.user_reads);
}

static void the_watchdog_is_named_when_it_holds_a_counter(void **state)
{
    fake.taken = 1;
    fake_file("/proc/sys/kernel/nmi_watchdog", "1");
    const int set = set_of("r1", "r2", "r3", "r4", "r5");
    assert_refused(PAPI_add_named_event(set, "r6"), PAPI_ECNFLCT, "kernel.nmi_watchdog=0");
    assert_int_equal(PAPI_num_hwctrs(), 5);
    assert_ok(PAPI_start(set));
}

static void terms_fill_their_bits(void **state)
{
    fake_file(PMUS "cpu/type", "4");
    fake_file(PMUS "cpu/format/event", "config:0-7,32-35");
    fake_file(PMUS "cpu/format/umask", "config:8-15");
    fake_file(PMUS "cpu/format/inv", "config:23");
    fake_file(PMUS "cpu/format/ldlat", "config1:0-15");
    fake_file(PMUS "cpu/format/frontend", "config1:0-23");
    fake_file(PMUS "cpu/events/mem-loads", "event=0xcd,umask=0x1,ldlat=3");
    fake_file(PMUS "cpu/events/dsb-miss", "event=0xc6,umask=0x1,frontend=0x11");
    fake_file(PMUS "cpu/events/by-mask", "event=0x10,umask=?");
    const struct {
        const char *name;
        uint64_t config;
        uint64_t config1;
    } cases[] = {
        {"cpu/event=0x1c7,umask=2,inv/", 0x1008002c7, 0},
        {"CPU/ Event=192 , name=mine /u", 0xc0, 0},
        {"cpu/dsb-miss,frontend=30/", 0x1c6, 30},
        {"DSB-MISS:u", 0x1c6, 0x11},
        {"cpu/by-mask,umask=5/", 0x510, 0},
        {"r01c2", 0x1c2, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(PAPI_query_named_event(cases[i].name));
        assert_int_equal(fake.latest_attr.type, PERF_TYPE_RAW);
        assert_int_equal(fake.latest_attr.config, cases[i].config);
        assert_int_equal(fake.latest_attr.config1, cases[i].config1);
        assert_true(fake.latest_attr.exclude_kernel && !fake.latest_attr.exclude_user);
    }
    assert_refused(PAPI_query_named_event("mem-loads"), PAPI_ENOSUPP, "PEBS");
    assert_refused(PAPI_query_named_event("cpu/umask=256/"), PAPI_EATTR, "does not fit");
    assert_refused(PAPI_query_named_event("cpu/by-mask/"), PAPI_EATTR, "umask needs a number");
    assert_refused(PAPI_query_named_event("cpu/mem-load/"), PAPI_ENOEVNT, "mean cpu/mem-loads/?");
}

static void cache_events_are_encoded(void **state)
{
    assert_ok(PAPI_query_named_event("llc-STORE-misses:k"));
    assert_int_equal(fake.latest_attr.type, PERF_TYPE_HW_CACHE);
    assert_int_equal(fake.latest_attr.config, PERF_COUNT_HW_CACHE_LL |
                                                  PERF_COUNT_HW_CACHE_OP_WRITE << 8 |
                                                  PERF_COUNT_HW_CACHE_RESULT_MISS << 16);
    assert_true(fake.latest_attr.exclude_user && !fake.latest_attr.exclude_kernel);
    assert_result(PAPI_query_named_event("iTLB-stores"), PAPI_ENOEVNT);
}

static void an_unknown_cpu_has_generic_presets_sysfs_events_and_raw_codes(void **state)
{
    fake_file(PMUS "cpu/type", "4");
    fake_file(PMUS "cpu/events/mem-stores", "config=0x82d0");
    assert_refused(PAPI_query_event(PAPI_FP_OPS), PAPI_ENOEVNT, "no event of this CPU is known");
    const int set = set_of("PAPI_BR_MSP", "mem-stores", "r01c2");
    long long values[3];
    assert_ok(PAPI_start(set));
    fake_count(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, 1);
    fake_count(PERF_TYPE_RAW, 0x82d0, 20);
    fake_count(PERF_TYPE_RAW, 0x1c2, 300);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){1, 20, 300}), sizeof values);
}

int main(void)
{
    setenv("LIBPFM_FORCE_PMU", "unknown", 1);
    const struct CMUnitTest tests[] = {
        FAKE_TEST(the_usual_events_do_not_start_libpfm),
        FAKE_TEST(a_missing_pmu_is_explained_for_metal_and_for_a_guest),
        FAKE_TEST(the_watchdog_is_named_when_it_holds_a_counter),
        FAKE_TEST(terms_fill_their_bits),
        FAKE_TEST(cache_events_are_encoded),
        FAKE_TEST(an_unknown_cpu_has_generic_presets_sysfs_events_and_raw_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
