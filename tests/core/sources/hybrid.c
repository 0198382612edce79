/* A CPU with two kinds of core and top-down metrics, in files written to resemble Alder Lake's. */
#include <stdlib.h>
#include <unistd.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { CORE = PERF_TYPE_RAW, ATOM = FAKE_ATOM_TYPE, A_CORE_CPU = 0, AN_ATOM_CPU = 8 };
enum { RETIRING = 0x8000, BACK_END_BOUND = 0x8300 };

static int hybrid_machine_up(void **state)
{
    const int result = fake_machine_up(state);
    fake.first_atom_cpu = AN_ATOM_CPU;
    fake.counters = 8;
    fake.atom_counters = 6;
    fake_file(PMUS "cpu_core/type", "4");
    fake_file(PMUS "cpu_core/cpus", "0-7");
    fake_file(PMUS "cpu_core/events/mem-stores", "config=0x2cd");
    fake_file(PMUS "cpu_core/events/mem-loads-aux", "config=0x8203");
    fake_file(PMUS "cpu_core/events/slots", "config=0x400");
    fake_file(PMUS "cpu_core/events/topdown-retiring", "config=0x8000");
    fake_file(PMUS "cpu_core/events/topdown-be-bound", "config=0x8300");
    fake_file(PMUS "cpu_atom/type", "10");
    fake_file(PMUS "cpu_atom/cpus", "8-15");
    fake_file(PMUS "cpu_atom/events/mem-stores", "config=0x6d0");
    fake_file(PMUS "cpu_atom/events/topdown-retiring", "config=0xc2");
    return result;
}

#define HYBRID_TEST(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, hybrid_machine_up, fake_machine_down)

/* Offers the event to both PMUs. Only that of the present CPU counts it. */
static void count_generic(uint32_t type, uint64_t config, uint64_t amount)
{
    fake_count(type, (uint64_t)CORE << 32 | config, amount);
    fake_count(type, (uint64_t)ATOM << 32 | config, amount);
}

static void retire_on(int cpu, uint64_t instructions)
{
    fake_move_to(cpu);
    count_generic(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, instructions);
}

static void a_count_is_the_sum_over_both_kinds(void **state)
{
    enum { DATA_MISSES = PERF_COUNT_HW_CACHE_L1D | PERF_COUNT_HW_CACHE_RESULT_MISS << 16 };
    enum { CODE_MISSES = PERF_COUNT_HW_CACHE_L1I | PERF_COUNT_HW_CACHE_RESULT_MISS << 16 };
    const int set = set_of("PAPI_TOT_INS", "perf::INSTRUCTIONS", "PAPI_L1_TCM", "mem-stores");
    long long values[4];
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 1000);
    count_generic(PERF_TYPE_HW_CACHE, DATA_MISSES, 40);
    fake_count(CORE, 0x2cd, 500);
    assert_ok(PAPI_read(set, values));
    assert_memory_equal(values, ((long long[]){1000, 1000, 40, 500}), sizeof values);

    retire_on(AN_ATOM_CPU, 200);
    count_generic(PERF_TYPE_HW_CACHE, CODE_MISSES, 3);
    fake_count(ATOM, 0x6d0, 60);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){1200, 1200, 43, 560}), sizeof values);

    assert_ok(PAPI_remove_event(set, PAPI_TOT_INS));
    assert_ok(PAPI_start(set));
    retire_on(AN_ATOM_CPU, 7);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){7, 0, 0}), 3 * sizeof *values);
}

static void time_on_the_other_kind_is_not_scaled_up(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long value;
    double coverage;
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 3000);
    fake_pass_time(300, 300);
    assert_ok(PAPI_read(set, &value));
    assert_int_equal(value, 3000);

    /* Counters were held for 300 + 100 of 800 units of time. */
    retire_on(AN_ATOM_CPU, 500);
    fake_pass_time(500, 100);
    assert_ok(papillon_coverage(set, &coverage));
    assert_between(coverage, 0.5, 0.5);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 7000);

    assert_ok(PAPI_start(set));
    fake_pass_time(100, 0);
    assert_result(PAPI_stop(set, &value), PAPI_PARTIAL);
}

static void the_process_may_move_between_the_kinds(void **state)
{
    const int set = for_whole_process(set_of("PAPI_TOT_INS"));
    long long value;
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 10);
    fake_pass_time(100, 100);
    retire_on(AN_ATOM_CPU, 5);
    fake_pass_time(300, 300);
    assert_ok(PAPI_read(set, &value));
    assert_int_equal(value, 15);
    fake_pass_time(100, 50);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "had to wait");
}

static void an_attached_thread_may_move_between_the_kinds(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long value;
    assert_ok(PAPI_attach(set, (unsigned long)getppid()));
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 10);
    fake_pass_time(100, 100);
    retire_on(AN_ATOM_CPU, 5);
    fake_pass_time(100, 100);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 15);
}

/* A pinned counter would fail in an heir, and tell nobody. */
static void an_heir_that_waits_for_a_counter_is_noticed(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long value;
    assert_ok(PAPI_set_opt(PAPI_INHERIT, &(PAPI_option_t){.inherit = {set, PAPI_INHERIT_ALL}}));
    assert_ok(PAPI_start(set));
    fake_pass_time(100, 100);
    fake_move_to(AN_ATOM_CPU);
    fake_pass_time(100, 100);
    assert_ok(PAPI_read(set, &value));
    fake_pass_time(100, 90);
    assert_result(PAPI_stop(set, &value), PAPI_ECLOST);
}

/* The register's number may be that of another kind of core by the time that it is used. */
static void no_kind_is_read_in_user_space(void **state)
{
    const int set = set_of("cpu_core/config=0xc0/");
    long long value;
    assert_ok(PAPI_start(set));
    const int reads = fake.system_call_reads;
    assert_ok(PAPI_read(set, &value));
    assert_int_equal(fake.system_call_reads, reads + 1);
}

static void one_cpu_has_only_its_own_kind(void **state)
{
    const int set = set_of("instructions:cpu=0", "instructions:cpu=8");
    long long values[2];
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 10);
    retire_on(AN_ATOM_CPU, 5);
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 10 && values[1] == 5);
}

static void a_set_attached_to_a_cpu_counts_its_kind(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long value;
    assert_ok(PAPI_set_opt(
        PAPI_GRANUL,
        &(PAPI_option_t){.granularity = {.eventset = set, .granularity = PAPI_GRN_SYS}}));
    assert_ok(PAPI_set_opt(PAPI_CPU_ATTACH, &(PAPI_option_t){.cpu = {set, A_CORE_CPU}}));
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 10);
    fake_pass_time(100, 25);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 40);
}

static void half_a_count_must_name_its_pmu(void **state)
{
    assert_refused(PAPI_query_named_event("rc0"), PAPI_ENOSUPP, "cpu_atom, cpu_core");
    assert_refused(PAPI_query_named_event("mem-loads-aux"), PAPI_ENOSUPP, "name its PMU");

    const int set = set_of("cpu_core/config=0xc0/", "cpu_atom/config=0xc0/");
    long long values[2];
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    fake_count(CORE, 0xc0, 100);
    fake_pass_time(100, 100);
    fake_move_to(AN_ATOM_CPU);
    fake_count(ATOM, 0xc0, 30);
    fake_pass_time(100, 100);
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 100 && values[1] == 30);
}

static void the_smaller_pmu_sets_the_limit(void **state)
{
    assert_int_equal(PAPI_num_hwctrs(), 6);
    const int set =
        set_of("cycles", "instructions", "branches", "branch-misses", "cache-misses", "ref-cycles");
    assert_refused(PAPI_add_named_event(set, "bus-cycles"), PAPI_ECNFLCT, "too few counters");
}

static void top_down_metrics_follow_the_slots(void **state)
{
    const int set =
        set_of("cycles", "cpu_core/topdown-be-bound/", "topdown-retiring", "cpu_core/slots/");
    long long values[4];
    assert_ok(PAPI_start(set));
    fake_count(CORE, FAKE_SLOTS, 6000);
    fake_count(CORE, RETIRING, 1500);
    fake_count(CORE, BACK_END_BOUND, 4000);
    fake_move_to(AN_ATOM_CPU);
    fake_count(ATOM, 0xc2, 20);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){0, 4000, 1520, 6000}), sizeof values);
}

/* The register holds shares of the slots, which only the kernel turns into counts. */
static void top_down_metrics_are_read_by_the_kernel(void **state)
{
    const int set = set_of("cpu_core/topdown-retiring/");
    long long value;
    assert_ok(PAPI_start(set));
    const int reads = fake.system_call_reads;
    assert_ok(PAPI_read(set, &value));
    assert_int_equal(fake.system_call_reads, reads + 1);
}

static void take_atoms_offline(void)
{
    fake.atoms_are_offline = true;
    fake_file(PMUS "cpu_atom/cpus", "");
}

static void a_kind_that_is_offline_adds_nothing(void **state)
{
    take_atoms_offline();
    assert_int_equal(PAPI_num_hwctrs(), 8);
    const int plain = set_of("PAPI_TOT_INS", "rc4", "mem-stores", "cpu_atom/config=0xc0/");
    const int multiplexed = set_of("PAPI_TOT_INS");
    const int process = for_whole_process(set_of("PAPI_TOT_INS"));
    long long values[4];
    assert_ok(PAPI_set_multiplex(multiplexed));
    assert_ok(PAPI_start(plain));
    assert_ok(PAPI_start(multiplexed));
    assert_ok(PAPI_start(process));
    retire_on(A_CORE_CPU, 1000);
    fake_count(CORE, 0xc4, 70);
    fake_count(CORE, 0x2cd, 500);
    fake_pass_time(100, 100);
    assert_ok(PAPI_stop(process, values));
    assert_int_equal(values[0], 1000);
    fake_pass_time(100, 0);
    assert_ok(PAPI_stop(multiplexed, values));
    assert_int_equal(values[0], 2000);
    assert_ok(PAPI_stop(plain, values));
    assert_memory_equal(values, ((long long[]){1000, 70, 500, 0}), sizeof values);
}

static void a_kind_that_goes_offline_is_no_lack_of_memory(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    take_atoms_offline();
    assert_refused(PAPI_start(set), PAPI_ECNFLCT, "gone offline");
}

static void a_pinned_event_takes_no_turns_on_either_kind(void **state)
{
    const int set = set_of("instructions:pinned");
    long long value;
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    retire_on(A_CORE_CPU, 10);
    retire_on(AN_ATOM_CPU, 5);
    fake_pass_time(100, 25);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HYBRID_TEST(a_count_is_the_sum_over_both_kinds),
        HYBRID_TEST(time_on_the_other_kind_is_not_scaled_up),
        HYBRID_TEST(the_process_may_move_between_the_kinds),
        HYBRID_TEST(an_attached_thread_may_move_between_the_kinds),
        HYBRID_TEST(an_heir_that_waits_for_a_counter_is_noticed),
        HYBRID_TEST(no_kind_is_read_in_user_space),
        HYBRID_TEST(one_cpu_has_only_its_own_kind),
        HYBRID_TEST(a_set_attached_to_a_cpu_counts_its_kind),
        HYBRID_TEST(half_a_count_must_name_its_pmu),
        HYBRID_TEST(the_smaller_pmu_sets_the_limit),
        HYBRID_TEST(top_down_metrics_follow_the_slots),
        HYBRID_TEST(top_down_metrics_are_read_by_the_kernel),
        HYBRID_TEST(a_kind_that_is_offline_adds_nothing),
        HYBRID_TEST(a_kind_that_goes_offline_is_no_lack_of_memory),
        HYBRID_TEST(a_pinned_event_takes_no_turns_on_either_kind),
    };
    setenv("LIBPFM_FORCE_PMU", "unknown", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
