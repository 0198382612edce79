/* Machines that are not at hand: without a PMU, with a watchdog, hybrid, with uncore PMUs. */
#include <perfmon/pfmlib.h>

#include "fake/fake_kernel.h"
#include "support/testing.h"

#define PMUS "/sys/bus/event_source/devices/"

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
    fake_file(PMUS "cpu/events/mem-loads", "event=0xcd,umask=0x1,ldlat=3");
    fake_file(PMUS "cpu/events/by-mask", "event=0x10,umask=?");
    const struct {
        const char *name;
        uint64_t config;
        uint64_t config1;
    } cases[] = {
        {"cpu/event=0x1c7,umask=2,inv/", 0x1008002c7, 0},
        {"CPU/ Event=192 , name=mine /u", 0xc0, 0},
        {"cpu/mem-loads,ldlat=30/", 0x1cd, 30},
        {"MEM-LOADS:u", 0x1cd, 3},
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
    assert_refused(PAPI_query_named_event("cpu/umask=256/"), PAPI_EATTR, "does not fit");
    assert_refused(PAPI_query_named_event("cpu/by-mask/"), PAPI_EATTR, "umask needs a number");
    assert_refused(PAPI_query_named_event("cpu/mem-load/"), PAPI_ENOEVNT, "mean cpu/mem-loads/?");
}

static void top_down_metrics_are_refused(void **state)
{
    fake_file(PMUS "cpu/type", "4");
    fake_file(PMUS "cpu/events/slots", "config=0x400");
    fake_file(PMUS "cpu/events/topdown-retiring", "config=0x8000");
    assert_ok(PAPI_query_named_event("slots"));
    assert_refused(PAPI_query_named_event("topdown-retiring"), PAPI_ENOSUPP, "top-down");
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

static void a_socket_wide_pmu_opens_on_its_cpu(void **state)
{
    fake_file(PMUS "power/type", "20");
    fake_file(PMUS "power/cpumask", "3");
    fake_file(PMUS "uncore/type", "21");
    fake_file(PMUS "uncore/cpumask", "0,64");
    assert_ok(PAPI_query_named_event("power/config=2/"));
    assert_true(fake.latest_attr.type == 20 && fake.latest_pid == -1 && fake.latest_cpu == 3);
    assert_false(fake.latest_attr.exclude_kernel || fake.latest_attr.exclude_hv ||
                 fake.latest_attr.exclude_guest);

    assert_refused(PAPI_query_named_event("uncore/config=2/"), PAPI_EATTR, "0,64");
    assert_ok(PAPI_query_named_event("uncore/config=2/:cpu=64"));
    assert_true(fake.latest_pid == -1 && fake.latest_cpu == 64);
}

static void a_hybrid_cpu_gives_no_half_count(void **state)
{
    fake_file(PMUS "cpu_core/type", "4");
    fake_file(PMUS "cpu_core/cpus", "0-7");
    fake_file(PMUS "cpu_atom/type", "10");
    fake_file(PMUS "cpu_atom/cpus", "8-15");
    assert_refused(PAPI_query_event(PAPI_TOT_INS), PAPI_ENOSUPP, "cpu_atom, cpu_core");
    assert_result(PAPI_query_named_event("rc0"), PAPI_ENOSUPP);

    const int set = set_of("cpu_core/config=0xc0/", "cpu_atom/config=0xc0/");
    long long values[2];
    assert_ok(PAPI_start(set));
    /* The kernel allows no group across the two. */
    assert_true(fake.latest_attr.pinned && fake.latest_attr.type == 10);
    fake_count(4, 0xc0, 100);
    fake_count(10, 0xc0, 30);
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 100 && values[1] == 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(the_usual_events_do_not_start_libpfm),
        FAKE_TEST(a_missing_pmu_is_explained_for_metal_and_for_a_guest),
        FAKE_TEST(the_watchdog_is_named_when_it_holds_a_counter),
        FAKE_TEST(terms_fill_their_bits),
        FAKE_TEST(top_down_metrics_are_refused),
        FAKE_TEST(cache_events_are_encoded),
        FAKE_TEST(a_socket_wide_pmu_opens_on_its_cpu),
        FAKE_TEST(a_hybrid_cpu_gives_no_half_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
