#include <stdio.h>
#include <stdlib.h>

#include "fake_files.h"

#define HEADINGS                                                                                   \
    "Inter-|   Receive                                                |  Transmit\n"               \
    " face |bytes    packets errs drop fifo frame compressed multicast|bytes    packets errs "     \
    "drop fifo colls carrier compressed\n"
#define IDLE " 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"

static void put_received(unsigned long long bytes)
{
    char text[512];
    snprintf(text, sizeof text, HEADINGS " eth10: 5" IDLE "\n  eth1:%llu" IDLE "\n  face: 7" IDLE,
             bytes);
    fake_file("/proc/net/dev", text);
}

static void each_column_has_papis_name(void **state)
{
    fake_file("/proc/net/dev", HEADINGS "   ib0: 0" IDLE);
    assert_string_equal(listing_of("net"),
                        "ib0:rx:bytes ib0:rx:packets ib0:rx:errors ib0:rx:dropped ib0:rx:fifo "
                        "ib0:rx:frame ib0:rx:compressed ib0:rx:multicast ib0:tx:bytes "
                        "ib0:tx:packets ib0:tx:errors ib0:tx:dropped ib0:tx:fifo ib0:tx:colls "
                        "ib0:tx:carrier ib0:tx:compressed ");
    const int set = set_of("ib0:rx:byte", "ib0:rx:packet", "ib0:rx:error", "ib0:rx:droppe",
                           "ib0:rx:fif", "ib0:rx:fram", "ib0:rx:compresse", "ib0:rx:multicas",
                           "ib0:tx:byte", "ib0:tx:packet", "ib0:tx:error", "ib0:tx:droppe",
                           "ib0:tx:fif", "ib0:tx:coll", "ib0:tx:carrie", "ib0:tx:compresse");
    long long values[16];
    assert_ok(PAPI_start(set));
    fake_file("/proc/net/dev", HEADINGS "   ib0:   1  2 3 4 5 6 7    8 9 10 11 12 13 14 15 16");
    assert_ok(PAPI_stop(set, values));
    for (int i = 0; i < 16; i++)
        assert_int_equal(values[i], i + 1);

    const papillon_event_t event = descriptor_of_event("IB0:rx:byte");
    assert_string_equal(event.name, "net:::ib0:rx:bytes");
    assert_string_equal(event.unit, "bytes");
    assert_int_equal(event.scope, PAPILLON_SCOPE_HOST);
    assert_false(event.is_level || event.is_estimate);
    assert_result(PAPI_query_named_event("net:::ib0:rx:byt"), PAPI_ENOEVNT);
    assert_result(PAPI_query_named_event("net:::ib:rx:bytes"), PAPI_ENOEVNT);
}

static void a_row_is_told_from_those_that_begin_alike(void **state)
{
    put_received(0xfffffffffffffff0);
    const int set = counting("net:::eth1:rx:bytes");
    assert_int_equal(value_of(counting("net:::face:rx:bytes")), 0);
    put_received(0xfffffffffffffff9);
    assert_int_equal(value_of(set), 9);
}

static void a_reset_loses_the_count_for_good(void **state)
{
    put_received(1000);
    const int set = counting("net:::eth1:rx:bytes");
    long long value;
    put_received(10);
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "was reset");
    put_received(5000);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "was reset");
}

static void a_reset_does_no_harm_to_a_stopped_set(void **state)
{
    put_received(1000);
    const int set = set_of("net:::eth1:rx:bytes", "instructions");
    long long values[2];
    for (unsigned long long first = 900; first > 600; first -= 100) {
        put_received(first);
        assert_ok(PAPI_start(set));
        put_received(first + 50);
        fake_count_instructions(7);
        assert_ok(PAPI_stop(set, values));
        assert_int_equal(values[0], 50);
        assert_int_equal(values[1], 7);
    }
}

static void a_reading_is_reused_only_if_the_user_asks(void **state)
{
    put_received(100);
    setenv("PAPI_NET_REFRESH_LATENCY", "3600000000", 1);
    const int set = counting("net:::eth1:rx:bytes");
    assert_true(descriptor_of_event("net:::eth1:rx:bytes").is_estimate);
    unsetenv("PAPI_NET_REFRESH_LATENCY");
    put_received(300);
    assert_int_equal(value_of(set), 0);
    pass_seconds(3601);
    assert_int_equal(value_of(set), 200);

    /* What comes before a start stays out all the same. */
    assert_ok(PAPI_stop(set, NULL));
    put_received(1000);
    assert_ok(PAPI_start(set));
    put_received(1005);
    pass_seconds(3601);
    assert_int_equal(value_of(set), 5);
}

static void a_bad_latency_is_refused(void **state)
{
    put_received(100);
    static const char *const latencies[] = {"1s", "-1", "0.5", "9223372036854775807"};
    for (size_t i = 0; i < COUNT_OF(latencies); i++) {
        setenv("PAPI_NET_REFRESH_LATENCY", latencies[i], 1);
        const int result = PAPI_query_named_event("net:::eth1:rx:bytes");
        unsetenv("PAPI_NET_REFRESH_LATENCY");
        assert_refused(result, PAPI_EINVAL, "whole number of microseconds");
    }
}

int run_net_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(each_column_has_papis_name),
        FAKE_TEST(a_row_is_told_from_those_that_begin_alike),
        FAKE_TEST(a_reset_loses_the_count_for_good),
        FAKE_TEST(a_reset_does_no_harm_to_a_stopped_set),
        FAKE_TEST(a_reading_is_reused_only_if_the_user_asks),
        FAKE_TEST(a_bad_latency_is_refused),
    };
    return cmocka_run_group_tests_name("net", tests, NULL, NULL);
}
