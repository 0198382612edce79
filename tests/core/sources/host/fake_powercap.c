#include <sys/stat.h>

#include "fake_files.h"

#define ZONE(number) "/sys/class/powercap/intel-rapl:" number
#define PACKAGE ZONE("0")
#define DRAM ZONE("0:0")
#define LIMIT "constraint_0_power_limit_uw"

/* The kernel's figures for registers of 32 bits that count in 61.035 and 15.3 microjoules. */
static const long long package_range = 262143328850, package_period = 262143328911;
static const long long dram_range = 65712999613, dram_period = 65712999628;
static const long long joule = 1000000, watt = 1000000;

static void put_zone(const char *folder, const char *name, long long range)
{
    put_text(folder, "name", name);
    put_number(folder, "energy_uj", 0);
    put_number(folder, "max_energy_range_uj", range);
}

static void put_package(void)
{
    put_zone(PACKAGE, "package-0", package_range);
    put_number(PACKAGE, "enabled", 1);
    put_number(PACKAGE, "constraint_0_max_power_uw", 200 * watt);
    put_number(PACKAGE, LIMIT, 150 * watt);
    put_number(PACKAGE, "constraint_0_time_window_us", 999424);
    put_number(PACKAGE, "constraint_1_max_power_uw", 400 * watt);
    put_number(PACKAGE, "constraint_1_power_limit_uw", 240 * watt);
    put_number(PACKAGE, "constraint_1_time_window_us", 7808);
    put_zone(DRAM, "dram", dram_range);
    put_number(DRAM, LIMIT, 0);
}

static void zones_have_papis_names_and_values(void **state)
{
    put_package();
    assert_string_equal(listing_of("powercap"),
                        "ENERGY_UJ:ZONE0 MAX_ENERGY_RANGE_UJ:ZONE0 MAX_POWER_A_UW:ZONE0 "
                        "POWER_LIMIT_A_UW:ZONE0 TIME_WINDOW_A_US:ZONE0 MAX_POWER_B_UW:ZONE0 "
                        "POWER_LIMIT_B_UW:ZONE0 TIME_WINDOW_B:ZONE0 ENABLED:ZONE0 NAME:ZONE0 "
                        "ENERGY_UJ:ZONE0_SUBZONE0 MAX_ENERGY_RANGE_UJ:ZONE0_SUBZONE0 "
                        "POWER_LIMIT_A_UW:ZONE0_SUBZONE0 NAME:ZONE0_SUBZONE0 ");
    const int set =
        set_of("ENERGY_UJ:ZONE0", "MAX_ENERGY_RANGE_UJ:ZONE0", "MAX_POWER_A_UW:ZONE0",
               "POWER_LIMIT_A_UW:ZONE0", "TIME_WINDOW_A_US:ZONE0", "MAX_POWER_B_UW:ZONE0",
               "POWER_LIMIT_B_UW:ZONE0", "TIME_WINDOW_B:ZONE0", "ENABLED:ZONE0", "NAME:ZONE0");
    const long long expected[] = {30,         package_range, 200 * watt, 150 * watt, 999424,
                                  400 * watt, 240 * watt,    7808,       1,          0};
    long long values[COUNT_OF(expected)];
    put_number(PACKAGE, "energy_uj", 100);
    assert_ok(PAPI_start(set));
    put_number(PACKAGE, "energy_uj", 130);
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, expected, sizeof values);
    assert_string_equal(description_of("powercap:::NAME:ZONE0_SUBZONE0"), "dram");
}

static void a_zone_is_numbered_by_its_package(void **state)
{
    put_zone(ZONE("0"), "package-1", package_range);
    put_zone(ZONE("1"), "psys", package_range);
    put_zone(ZONE("a"), "package-0", package_range);
    put_zone(ZONE("a:0"), "core", package_range);
    put_zone("/sys/class/powercap/intel-rapl-mmio:0", "package-3", package_range);
    assert_string_equal(description_of("NAME:ZONE0"), "package-0");
    assert_string_equal(description_of("NAME:ZONE0_SUBZONE0"), "core");
    assert_string_equal(description_of("NAME:ZONE1"), "package-1");
    assert_string_equal(description_of("NAME:ZONE2"), "psys");
    assert_result(PAPI_query_named_event("NAME:ZONE3"), PAPI_ENOEVNT);
}

static void energy_is_summed_over_many_wraps(void **state)
{
    put_package();
    const int set = set_of("ENERGY_UJ:ZONE0", "ENERGY_UJ:ZONE0_SUBZONE0");
    long long values[2];
    assert_ok(PAPI_start(set));
    for (long long minutes = 1; minutes <= 200; minutes++) {
        const long long used[] = {minutes * 60 * 190 * joule, minutes * 60 * 40 * joule};
        put_number(PACKAGE, "energy_uj", used[0] % package_period);
        put_number(DRAM, "energy_uj", used[1] % dram_period);
        pass_seconds(60);
        assert_ok(PAPI_read(set, values));
        assert_memory_equal(values, used, sizeof values);
    }
}

/* Rated at 200 W, the package cannot have used 100 kJ and a range of 262 kJ in 1000 s. */
static void a_wrap_that_may_have_been_missed_loses_the_count(void **state)
{
    put_package();
    const int set = counting("ENERGY_UJ:ZONE0");
    put_number(PACKAGE, "energy_uj", 100000 * joule);
    pass_seconds(1000);
    assert_int_equal(value_of(set), 100000 * joule);
    long long value;
    put_number(PACKAGE, "energy_uj", 110000 * joule);
    pass_seconds(1400);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "Read the set more often");

    pass_seconds(100000);
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_stop(set, &value));
    pass_seconds(100000);
    assert_ok(PAPI_start(set));
    put_number(PACKAGE, "energy_uj", 110001 * joule);
    assert_int_equal(value_of(set), joule);
}

static void a_fall_is_no_wrap_without_a_range(void **state)
{
    put_text(PACKAGE, "name", "package-0");
    put_number(PACKAGE, "energy_uj", 500);
    const int set = counting("ENERGY_UJ:ZONE0");
    long long value;
    put_number(PACKAGE, "energy_uj", 400);
    assert_result(PAPI_read(set, &value), PAPI_ECLOST);
}

static int limit_set(void)
{
    const int set = set_of("POWER_LIMIT_A_UW:ZONE0", "POWER_LIMIT_B_UW:ZONE0",
                           "POWER_LIMIT_A_UW:ZONE0_SUBZONE0", "TIME_WINDOW_A_US:ZONE0");
    require(PAPI_start(set) == PAPI_OK);
    return set;
}

static void only_a_packages_limits_are_written(void **state)
{
    put_package();
    const int set = limit_set();
    long long values[] = {90 * watt, 120 * watt, -10 * watt, 5};
    const long long expected[] = {90 * watt, 120 * watt, 0, 999424};
    assert_ok(PAPI_write(set, values));
    assert_ok(PAPI_read(limit_set(), values));
    assert_memory_equal(values, expected, sizeof values);

    assert_refused(PAPI_write(set, (long long[4]){0}), PAPI_EINVAL, "positive number");
    assert_ok(PAPI_read(set, values));
    assert_memory_equal(values, expected, sizeof values);
}

static void a_refused_write_leaves_the_other_limit_as_it_was(void **state)
{
    put_package();
    const int set = limit_set();
    long long before[4], after[4];
    assert_ok(PAPI_read(set, before));
    for (int is_running = 1; is_running >= 0; is_running--) {
        long long values[4] = {before[0] - watt, -1};
        assert_refused(PAPI_write(set, values), PAPI_EINVAL, "positive number");
        assert_ok(PAPI_read(limit_set(), after));
        assert_memory_equal(after, before, sizeof before);
        if (is_running)
            assert_ok(PAPI_stop(set, NULL));
    }
}

static void use_without_rights(void *unused)
{
    drop_privileges();
    assert_cannot_work("powercap", PAPI_EPERM, "only root");
    require(PAPI_query_named_event("powercap:::ENERGY_UJ:ZONE0") == PAPI_EPERM &&
            error_mentions("intel-rapl:0/energy_uj"));
    const int set = limit_set();
    long long values[4];
    require(PAPI_read(set, values) == PAPI_OK && PAPI_write(set, values) == PAPI_OK);
    values[0] -= watt;
    require(PAPI_write(set, values) == PAPI_EPERM && error_mentions("may not write"));
}

static void an_ordinary_user_is_told_what_is_protected(void **state)
{
    put_package();
    assert_int_equal(chmod(real_path(PACKAGE, "energy_uj"), 0), 0);
    assert_int_equal(chmod(real_path(DRAM, "energy_uj"), 0), 0);
    assert_int_equal(chmod(real_path(PACKAGE, LIMIT), S_IRUSR), 0);
    in_child(use_without_rights, NULL);
}

int run_powercap_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(zones_have_papis_names_and_values),
        FAKE_TEST(a_zone_is_numbered_by_its_package),
        FAKE_TEST(energy_is_summed_over_many_wraps),
        FAKE_TEST(a_wrap_that_may_have_been_missed_loses_the_count),
        FAKE_TEST(a_fall_is_no_wrap_without_a_range),
        FAKE_TEST(only_a_packages_limits_are_written),
        FAKE_TEST(a_refused_write_leaves_the_other_limit_as_it_was),
        FAKE_TEST(an_ordinary_user_is_told_what_is_protected),
    };
    return cmocka_run_group_tests_name("powercap", tests, NULL, NULL);
}
