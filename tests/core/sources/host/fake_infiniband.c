#include <stdio.h>

#include "fake_files.h"

#define PORT "/sys/class/infiniband/mlx5_0/ports/1"
#define STANDARD PORT "/counters"
#define DRIVERS PORT "/hw_counters"

static const long long two_to_32 = 1LL << 32;

static void ports_have_papis_names(void **state)
{
    put_text(PORT, "state", "4: ACTIVE");
    put_number(STANDARD, "port_rcv_packets", 0);
    put_number(STANDARD, "port_xmit_data", 10);
    put_number(STANDARD, "port_xmit_packets", 0);
    put_number(DRIVERS, "lifespan", 12);
    put_number(DRIVERS, "out_of_buffer", 0);
    put_text("/sys/class/infiniband/mlx5_0/ports/2", "state", "1: DOWN");
    put_number("/sys/class/infiniband/mlx5_0/ports/2/counters", "link_downed", 1);
    put_number("/sys/class/infiniband/qib0/ports/1/counters_ext", "port_rcv_data_64", 0);
    assert_string_equal(listing_of("infiniband"),
                        "mlx5_0_1_ext:port_rcv_packets mlx5_0_1_ext:port_xmit_data "
                        "mlx5_0_1:port_xmit_packets mlx5_0_1_ext:lifespan "
                        "mlx5_0_1_ext:out_of_buffer qib0_1_ext:port_rcv_data_64 ");
    assert_ok(PAPI_query_named_event("mlx5_0_2:link_downed"));

    const int set = counting("infiniband:::mlx5_0_1:port_xmit_data");
    put_number(STANDARD, "port_xmit_data", 260);
    assert_int_equal(value_of(set), 250);
    const papillon_event_t data = descriptor_of_event("mlx5_0_1:port_xmit_data");
    assert_string_equal(data.name, "infiniband:::mlx5_0_1_ext:port_xmit_data");
    assert_string_equal(data.unit, "4-byte words");
    assert_false(data.is_estimate);
    assert_true(descriptor_of_event("mlx5_0_1_ext:out_of_buffer").is_estimate);
    assert_int_equal(value_of(counting("mlx5_0_1_ext:lifespan")), 12);
}

/* The widths of the attribute PortCounters, as the kernel's drivers/infiniband/core has them. */
static void each_counter_saturates_at_its_width(void **state)
{
    static const struct {
        const char *name;
        int bits;
    } counters[] = {{"symbol_error", 16},
                    {"link_error_recovery", 8},
                    {"link_downed", 8},
                    {"port_rcv_errors", 16},
                    {"port_rcv_remote_physical_errors", 16},
                    {"port_rcv_switch_relay_errors", 16},
                    {"port_xmit_discards", 16},
                    {"port_xmit_constraint_errors", 8},
                    {"port_rcv_constraint_errors", 8},
                    {"local_link_integrity_errors", 4},
                    {"excessive_buffer_overrun_errors", 4},
                    {"VL15_dropped", 16},
                    {"port_xmit_data", 32},
                    {"port_rcv_data", 32},
                    {"port_xmit_packets", 32},
                    {"port_rcv_packets", 32},
                    {"port_xmit_wait", 32}};
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        const long long highest = (1LL << counters[i].bits) - 1;
        char event[PAPI_MAX_STR_LEN];
        snprintf(event, sizeof event, "infiniband:::mlx5_0_1:%s", counters[i].name);
        put_number(STANDARD, counters[i].name, 2);
        const int set = counting(event);
        put_number(STANDARD, counters[i].name, highest - 1);
        assert_int_equal(value_of(set), highest - 3);
        put_number(STANDARD, counters[i].name, highest);
        long long value;
        assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "stops counting");
        assert_refused(PAPI_start(set), PAPI_ENOEVNT, "perfquery -R");
        assert_refused(PAPI_query_named_event(event), PAPI_ENOEVNT, "stops counting");
        put_number(STANDARD, counters[i].name, 0);
        assert_ok(PAPI_start(set));
    }
}

static void an_extended_counter_passes_32_bits_and_a_fall_is_a_reset(void **state)
{
    put_number(STANDARD, "unicast_rcv_packets", 0);
    put_number(STANDARD, "port_rcv_data", 0);
    const int set = counting("mlx5_0_1_ext:port_rcv_data");
    put_number(STANDARD, "port_rcv_data", two_to_32 - 1);
    assert_int_equal(value_of(set), two_to_32 - 1);
    put_number(STANDARD, "port_rcv_data", 9 * two_to_32);
    assert_int_equal(value_of(set), 9 * two_to_32);
    put_number(STANDARD, "port_rcv_data", 4);
    long long value;
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "was reset");
}

static void a_queue_counter_wraps_at_32_bits(void **state)
{
    put_number(DRIVERS, "rx_write_requests", 0);
    const int set = counting("mlx5_0_1_ext:rx_write_requests");
    const long long step = 2000000000;
    for (long long total = step; total <= 20 * step; total += step) {
        put_number(DRIVERS, "rx_write_requests", total % two_to_32);
        assert_int_equal(value_of(set), total);
    }
    /* It stands at 1,345,294,336, too far from the top for this to be a wrap. */
    put_number(DRIVERS, "rx_write_requests", 5);
    long long value;
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "was reset");
}

static void other_counters_of_drivers_do_not_wrap(void **state)
{
    put_number(DRIVERS, "rx_bytes", two_to_32 - 10);
    put_number(DRIVERS, "active_qps", 8);
    const int bytes = counting("mlx5_0_1_ext:rx_bytes");
    const int queues = counting("mlx5_0_1_ext:active_qps");
    put_number(DRIVERS, "rx_bytes", 5);
    put_number(DRIVERS, "active_qps", 3);
    long long value;
    assert_refused(PAPI_read(bytes, &value), PAPI_ECLOST, "was reset");
    assert_int_equal(value_of(queues), 3);
}

static void a_port_without_an_agent_is_refused(void **state)
{
    put_text(STANDARD, "port_xmit_data", "N/A (no PMA)");
    assert_cannot_work("infiniband", PAPI_ENOEVNT, "port_xmit_data gives no number");
}

int run_infiniband_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(ports_have_papis_names),
        FAKE_TEST(each_counter_saturates_at_its_width),
        FAKE_TEST(an_extended_counter_passes_32_bits_and_a_fall_is_a_reset),
        FAKE_TEST(a_queue_counter_wraps_at_32_bits),
        FAKE_TEST(other_counters_of_drivers_do_not_wrap),
        FAKE_TEST(a_port_without_an_agent_is_refused),
    };
    return cmocka_run_group_tests_name("infiniband", tests, NULL, NULL);
}
