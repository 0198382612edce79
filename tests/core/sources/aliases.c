/* rapl::: and topdown:::, in files written to resemble those of a Xeon with two sockets. */
#include <stdio.h>
#include <string.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { POWER = 20, POWER_OF_CORES = 21, PACKAGE = 2, MEMORY = 3, CORE = 1 };
enum { RETIRING = 0x8000, BACK_END = 0x8300, MEMORY_BOUND = 0x8700 };

static const uint64_t joule = UINT64_C(1) << 32;

static void write_energy_event(const char *path, const char *terms)
{
    char beside[PAPI_MAX_STR_LEN];
    fake_file(path, terms);
    snprintf(beside, sizeof beside, "%s.scale", path);
    fake_file(beside, "2.3283064365386962890625e-10");
    snprintf(beside, sizeof beside, "%s.unit", path);
    fake_file(beside, "Joules");
}

static void put_in_package(int cpu, const char *package)
{
    char path[PAPI_MAX_STR_LEN];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/physical_package_id", cpu);
    fake_file(path, package);
}

/* Package 0 has two dies, and the lowest CPU is in package 1. */
static int server_up(void **state)
{
    const int result = fake_machine_up(state);
    fake_file(PMUS "power/type", "20");
    fake_file(PMUS "power/cpumask", "0,32,64");
    put_in_package(0, "1");
    put_in_package(32, "0");
    put_in_package(64, "0");
    write_energy_event(PMUS "power/events/energy-pkg", "config=2");
    write_energy_event(PMUS "power/events/energy-ram", "config=3");

    fake_file(PMUS "cpu/type", "4");
    fake_file(PMUS "cpu/events/slots", "config=0x400");
    fake_file(PMUS "cpu/events/topdown-retiring", "config=0x8000");
    fake_file(PMUS "cpu/events/topdown-bad-spec", "config=0x8100");
    fake_file(PMUS "cpu/events/topdown-fe-bound", "config=0x8200");
    fake_file(PMUS "cpu/events/topdown-be-bound", "config=0x8300");
    return result;
}

static void add_level_2(void)
{
    fake_file(PMUS "cpu/events/topdown-heavy-ops", "config=0x8400");
    fake_file(PMUS "cpu/events/topdown-br-mispredict", "config=0x8500");
    fake_file(PMUS "cpu/events/topdown-fetch-lat", "config=0x8600");
    fake_file(PMUS "cpu/events/topdown-mem-bound", "config=0x8700");
}

#define SERVER_TEST(test) cmocka_unit_test_setup_teardown(test, server_up, fake_machine_down)

static const char *names_in(const char *component)
{
    static char names[PAPI_HUGE_STR_LEN];
    char *end = names;
    *end = '\0';
    const int index = PAPI_get_component_index(component);
    int code = PAPI_NATIVE_MASK;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_cmp_event(&code, step, index) == PAPI_OK;
         step = PAPI_ENUM_EVENTS) {
        char name[PAPI_MAX_STR_LEN];
        assert_ok(PAPI_event_code_to_name(code, name));
        assert_ok(PAPI_query_event(code));
        assert_int_equal(PAPI_get_event_component(code), index);
        end = stpcpy(stpcpy(end, name + strlen(component) + strlen(":::")), " ");
    }
    return names;
}

static void use_energy(int cpu, uint32_t type, uint64_t config, uint64_t joules)
{
    fake_move_to(cpu);
    fake_count(type, config, joules * joule);
}

static void energy_is_that_of_the_named_package(void **state)
{
    const int set = set_of("rapl:::PACKAGE_ENERGY:PACKAGE0", "package_energy:package1",
                           "rapl:::DRAM_ENERGY:PACKAGE1", "power/energy-pkg/", "instructions");
    assert_int_equal(PAPI_get_eventset_component(set), PAPI_get_component_index("rapl"));
    long long values[5];
    assert_ok(PAPI_start(set));
    use_energy(0, POWER, PACKAGE, 1);
    use_energy(0, POWER, MEMORY, 7);
    use_energy(32, POWER, PACKAGE, 20);
    use_energy(64, POWER, PACKAGE, 300);
    fake_count_instructions(5);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values,
                        ((long long[]){320000000000, 1000000000, 7000000000, 321000000000, 5}),
                        sizeof values);

    papillon_event_t event;
    assert_ok(papillon_describe_event("package_energy:package1", &event, sizeof event));
    assert_string_equal(event.name, "rapl:::PACKAGE_ENERGY:PACKAGE1");
    assert_string_equal(event.component, "rapl");
    assert_string_equal(event.unit, "nJ");
    assert_int_equal(event.scope, PAPILLON_SCOPE_HOST);
}

static void the_name_outweighs_the_sets_cpu(void **state)
{
    const int set = set_of("rapl:::PACKAGE_ENERGY:PACKAGE0");
    assert_ok(PAPI_set_opt(PAPI_CPU_ATTACH, &(PAPI_option_t){.cpu = {set, 0}}));
    long long value;
    assert_ok(PAPI_start(set));
    use_energy(0, POWER, PACKAGE, 1);
    use_energy(32, POWER, PACKAGE, 20);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 20000000000);
}

static void amds_cores_are_summed(void **state)
{
    fake_file(PMUS "power_core/type", "21");
    fake_file(PMUS "power_core/cpumask", "0-1,32");
    put_in_package(1, "1");
    write_energy_event(PMUS "power_core/events/energy-core", "config=1");
    const int set = set_of("rapl:::PP0_ENERGY:PACKAGE1");
    long long value;
    assert_ok(PAPI_start(set));
    use_energy(0, POWER_OF_CORES, CORE, 1);
    use_energy(1, POWER_OF_CORES, CORE, 20);
    use_energy(32, POWER_OF_CORES, CORE, 300);
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 21000000000);
}

static void only_energy_that_exists_is_listed(void **state)
{
    assert_string_equal(names_in("rapl"), "PACKAGE_ENERGY:PACKAGE1 PACKAGE_ENERGY:PACKAGE0 "
                                          "DRAM_ENERGY:PACKAGE1 DRAM_ENERGY:PACKAGE0 ");
    assert_refused(PAPI_query_named_event("rapl:::PACKAGE_ENERGY:PACKAGE2"), PAPI_ENOEVNT,
                   "no package 2");
    assert_refused(PAPI_query_named_event("rapl:::PP1_ENERGY:PACKAGE0"), PAPI_ENOEVNT,
                   "power/energy-gpu/");
    assert_refused(PAPI_query_named_event("rapl:::PACKAGE_ENERGY_CNT:PACKAGE0"), PAPI_ENOEVNT,
                   "raw registers");
    assert_refused(PAPI_query_named_event("rapl:::THERMAL_SPEC:PACKAGE0"), PAPI_ENOEVNT,
                   "powercap:::");
    assert_refused(PAPI_query_named_event("rapl:::DRAM_ENERGI:PACKAGE0"), PAPI_ENOEVNT,
                   "Did you mean rapl:::DRAM_ENERGY:PACKAGE0?");
}

static double real_of(long long bits)
{
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static void issue(uint64_t slots, uint64_t retiring, uint64_t back_end, uint64_t memory_bound)
{
    fake_count(PERF_TYPE_RAW, FAKE_SLOTS, slots);
    fake_count(PERF_TYPE_RAW, RETIRING, retiring);
    fake_count(PERF_TYPE_RAW, BACK_END, back_end);
    fake_count(PERF_TYPE_RAW, MEMORY_BOUND, memory_bound);
}

static void shares_are_percentages_of_the_interval(void **state)
{
    add_level_2();
    const int set = set_of("topdown:::TOPDOWN_RETIRING_PERC", "instructions",
                           "TOPDOWN_MEM_BOUND_PERC", "topdown:::TOPDOWN_CORE_BOUND_PERC");
    long long values[4];
    assert_ok(PAPI_start(set));
    issue(8000, 1000, 6000, 4000);
    fake_count_instructions(900);
    assert_ok(PAPI_read(set, values));
    assert_true(real_of(values[0]) == 12.5 && values[1] == 900);
    assert_true(real_of(values[2]) == 50 && real_of(values[3]) == 25);

    /* A share has no sum, so the second call stores the second interval's. */
    memset(values, 0, sizeof values);
    assert_ok(PAPI_accum(set, values));
    issue(1000, 750, 250, 251);
    fake_count_instructions(100);
    assert_ok(PAPI_accum(set, values));
    assert_true(real_of(values[0]) == 75 && values[1] == 1000 && real_of(values[3]) == 0);
    assert_refused(PAPI_stop(set, values), PAPI_PARTIAL, "divides by zero");

    static PAPI_event_info_t info;
    assert_ok(PAPI_get_event_info(code_of("TOPDOWN_RETIRING_PERC"), &info));
    assert_int_equal(info.data_type, PAPI_DATATYPE_FP64);
    assert_int_equal(info.value_type, PAPI_VALUETYPE_ABSOLUTE);
    assert_string_equal(info.units, "%");
}

static void a_share_takes_no_turns(void **state)
{
    const int set = set_of("topdown:::TOPDOWN_BE_BOUND_PERC");
    assert_ok(PAPI_set_multiplex(set));
    long long value;
    double coverage;
    assert_ok(PAPI_start(set));
    issue(8000, 1000, 6000, 0);
    fake_pass_time(1000, 250);
    assert_ok(PAPI_stop(set, &value));
    assert_ok(papillon_coverage(set, &coverage));
    assert_true(real_of(value) == 75 && coverage == 1);
}

static void ignore(int set, void *address, long long vector, void *context)
{
}

static void what_a_share_cannot_do_is_refused(void **state)
{
    assert_string_equal(names_in("topdown"), "TOPDOWN_RETIRING_PERC TOPDOWN_BAD_SPEC_PERC "
                                             "TOPDOWN_FE_BOUND_PERC TOPDOWN_BE_BOUND_PERC ");
    assert_refused(PAPI_query_named_event("TOPDOWN_LIGHT_OPS_PERC"), PAPI_ENOEVNT, "only level 1");
    const int set = set_of("TOPDOWN_RETIRING_PERC");
    assert_refused(PAPI_overflow(set, code_of("TOPDOWN_RETIRING_PERC"), 10, 0, ignore),
                   PAPI_ENOSUPP, "real number");
}

static void without_the_hardware_both_say_so(void **state)
{
    assert_refused(PAPI_query_named_event("TOPDOWN_RETIRING_PERC"), PAPI_ENOEVNT, "Ice Lake");
    assert_refused(PAPI_query_named_event("rapl:::anything"), PAPI_ENOEVNT, "no energy counters");
    const PAPI_component_info_t *info = PAPI_get_component_info(PAPI_get_component_index("rapl"));
    assert_true(info->disabled && strstr(info->disabled_reason, "no energy counters"));
    info = PAPI_get_component_info(PAPI_get_component_index("topdown"));
    assert_true(info->disabled && strstr(info->disabled_reason, "no top-down register"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(energy_is_that_of_the_named_package),
        SERVER_TEST(the_name_outweighs_the_sets_cpu),
        SERVER_TEST(amds_cores_are_summed),
        SERVER_TEST(only_energy_that_exists_is_listed),
        SERVER_TEST(shares_are_percentages_of_the_interval),
        SERVER_TEST(a_share_takes_no_turns),
        SERVER_TEST(what_a_share_cannot_do_is_refused),
        FAKE_TEST(without_the_hardware_both_say_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
