/* One set with an event of each component, in the folder of made_up.sh. Any argument is for sim. */
#include <fcntl.h>
#include <sde_lib.h>
#include <stdio.h>
#include <unistd.h>

#include "loopback.h"
#include "support/testing.h"

enum { PAGES = 3000, INSTRUCTIONS = 2000000, PACKET = 700, STEP = 211, ROUNDS = 4 };
enum { CPU, IO, SDE, NET, STEALTIME, POWERCAP, CORETEMP, INFINIBAND, LUSTRE, NVML, MEMORY, EVENTS };

static bool is_simulated;
static long long iterations;

/* Returns the bytes that it wrote. */
static long long put(const char *path, const char *before, int number)
{
    char text[64];
    const int length = snprintf(text, sizeof text, "%s%d\n", before, number);
    const int file = open(path, O_WRONLY | O_TRUNC);
    require(write(file, text, (size_t)length) == length && close(file) == 0);
    return length;
}

/* Each counter gains its own multiple of the step, so that no two can be confused. */
static long long advance(void)
{
    static int total = 100;
    total += STEP;
    iterations += 5LL * STEP;
    send_packet(PACKET);
    if (is_simulated)
        run_instructions(INSTRUCTIONS);
    else
        fault_pages(PAGES);
    return put("sys/class/powercap/intel-rapl:0/energy_uj", "", total % 1000) +
           put("sys/class/hwmon/hwmon0/temp1_input", "", (int)-iterations) +
           put("sys/class/infiniband/mlx5_0/ports/1/counters/port_xmit_packets", "", 2 * total) +
           put("sys/fs/lustre/llite/work-ffff01/stats", "read_bytes 1 samples [bytes] 1 1 ",
               3 * total) +
           put("energy", "", 4 * total);
}

static void assert_counts(const long long values[EVENTS], long long steps, long long written)
{
    const long long work = steps * (is_simulated ? INSTRUCTIONS : PAGES);
    assert_between(values[CPU], work, 1.1 * (double)work);
    assert_int_equal(values[IO], written);
    assert_int_equal(values[SDE], 5 * steps * STEP);
    assert_int_equal(values[NET], steps * PACKET);
    assert_true(values[STEALTIME] >= 0);
    assert_int_equal(values[POWERCAP], steps * STEP);
    assert_int_equal(values[CORETEMP], -iterations);
    assert_int_equal(values[INFINIBAND], 2 * steps * STEP);
    assert_int_equal(values[LUSTRE], 3 * steps * STEP);
    assert_int_equal(values[NVML], 4 * steps * STEP);
    assert_true(is_simulated || values[MEMORY] >= PAGES * sysconf(_SC_PAGESIZE) / 2);
}

static void each_counts_its_own(void **state)
{
    assert_int_equal(papi_sde_register_counter(papi_sde_init("solver"), "iterations",
                                               PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long,
                                               &iterations),
                     SDE_OK);
    const int set = set_of(is_simulated ? "PAPI_TOT_INS" : "page-faults", "io:::wchar",
                           "sde:::solver::iterations", "net:::lo:rx:bytes", "stealtime:::TOTAL",
                           "powercap:::ENERGY_UJ:ZONE0", "coretemp:::hwmon0:temp1_input",
                           "infiniband:::mlx5_0_1:port_xmit_packets", "lustre:::work_llread",
                           "nvml:::device_0:total_energy_consumption");
    assert_result(PAPI_add_named_event(set, "memory:::peak"),
                  is_simulated ? PAPI_ENOEVNT : PAPI_OK);
    long long values[EVENTS];
    for (int round = 0; round < ROUNDS; round++) {
        if (round == ROUNDS - 1)
            assert_ok(PAPI_set_multiplex(set));
        advance();
        assert_ok(PAPI_start(set));
        long long written = advance();
        assert_ok(PAPI_read(set, values));
        assert_counts(values, 1, written);
        written += advance();
        assert_ok(PAPI_read(set, values));
        assert_counts(values, 2, written);
        assert_ok(PAPI_reset(set));
        written = advance();
        assert_ok(PAPI_stop(set, values));
        assert_counts(values, 1, written);
    }
}

int main(int argc, char **argv)
{
    is_simulated = argc > 1;
    enter_own_network_or_skip();
    const struct CMUnitTest tests[] = {LIBRARY_TEST(each_counts_its_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
