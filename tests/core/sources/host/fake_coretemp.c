#include "fake_files.h"

#define CPU "/sys/class/hwmon/hwmon1"
#define BOARD "/sys/class/hwmon/hwmon10/device"

static void put_sensors(void)
{
    put_text(CPU, "name", "coretemp");
    put_text(CPU, "temp1_label", "Package id 0");
    put_number(CPU, "temp1_input", 45000);
    put_number(CPU, "temp1_max", 80000);
    put_number(CPU, "temp130_input", -2500);
    put_number(CPU, "intrusion0_alarm", 0);
    put_number(CPU, "device/temp1_input", 1);
    put_text(BOARD, "name", "it87");
    put_number(BOARD, "in0_input", 1200);
    put_number(BOARD, "fan2_input", 2400);
}

static void sensors_have_papis_names_and_their_true_units(void **state)
{
    put_sensors();
    assert_string_equal(
        listing_of("coretemp"),
        "hwmon1:temp1_input hwmon1:temp130_input hwmon10:fan2_input hwmon10:in0_input ");
    assert_string_equal(description_of("coretemp:::hwmon1:temp1_input"),
                        "Temperature of Package id 0, from coretemp");
    assert_string_equal(description_of("hwmon10:in0_input"), "Voltage, from it87");
    assert_string_equal(descriptor_of_event("hwmon1:temp1_input").unit, "millidegrees C");
    assert_string_equal(descriptor_of_event("hwmon10:in0_input").unit, "mV");
    assert_string_equal(descriptor_of_event("hwmon10:fan2_input").unit, "RPM");
}

static void sensors_are_levels(void **state)
{
    put_sensors();
    const int set =
        set_of("hwmon1:temp1_input", "instructions", "hwmon1:temp130_input", "hwmon10:in0_input");
    long long values[4];
    assert_ok(PAPI_set_multiplex(set));
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_read(set, values));
    assert_memory_equal(values, ((long long[]){45000, 0, -2500, 1200}), sizeof values);
    put_number(CPU, "temp1_input", 41000);
    assert_ok(PAPI_reset(set));
    assert_ok(PAPI_accum(set, values));
    assert_memory_equal(values, ((long long[]){41000, 0, -2500, 1200}), sizeof values);
}

static void a_sensor_that_fails_for_a_moment_fails_only_that_read(void **state)
{
    put_sensors();
    const int set = counting("hwmon1:temp1_input");
    long long value;
    put_text(CPU, "temp1_input", "");
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "temp1_input gives no number");
    put_number(CPU, "temp1_input", 50000);
    assert_int_equal(value_of(set), 50000);
}

/* A folder opens like a file, and its read fails like that of a device that is off. */
static void a_dead_sensor_leaves_the_others_working(void **state)
{
    put_text("/sys/class/hwmon/hwmon0/temp1_input", "inner", "");
    assert_cannot_work("coretemp", PAPI_ENOEVNT, "may be switched off");
    put_sensors();
    assert_string_equal(listing_of("coretemp"),
                        "hwmon1:temp1_input hwmon0:temp1_input hwmon1:temp130_input "
                        "hwmon10:fan2_input hwmon10:in0_input ");
    assert_int_equal(PAPI_get_component_info(PAPI_get_component_index("coretemp"))->disabled, 0);
    assert_refused(PAPI_query_named_event("hwmon0:temp1_input"), PAPI_ENOEVNT, "switched off");
}

int run_coretemp_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(sensors_have_papis_names_and_their_true_units),
        FAKE_TEST(sensors_are_levels),
        FAKE_TEST(a_sensor_that_fails_for_a_moment_fails_only_that_read),
        FAKE_TEST(a_dead_sensor_leaves_the_others_working),
    };
    return cmocka_run_group_tests_name("coretemp", tests, NULL, NULL);
}
