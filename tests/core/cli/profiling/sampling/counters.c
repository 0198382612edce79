/* How events come apart into the counters that are sampled, on CPUs that no test machine has. */
#include <stdlib.h>

#include "pretend.h"
#include "sources/sampler.h"

enum { FP_ARITH = 0xc7, ALDER_LAKE = 0x97 };

static struct sampled_counter *counters;
static size_t count;

static int find(const char *event)
{
    free(counters);
    return sampler_find_counters(event, &counters, &count);
}

/* Each bit of the unit mask stands for one kind of instruction. */
static void each_instruction_weighs_as_much_as_its_lanes(void **state)
{
    static const int lanes[] = {1, 1, 2, 4, 4, 8, 8, 16};
    pretend_table("skx");
    fake.counters = 2; /* too few for the whole sum, whose counters then take turns */
    assert_ok(find("PAPI_FP_OPS"));
    for (size_t bit = 0; bit < COUNT_OF(lanes); bit++) {
        double weight = 0;
        for (const struct sampled_counter *each = counters; each < counters + count; each++)
            if ((each->attr.config & 0xff) == FP_ARITH && (each->attr.config >> (8 + bit) & 1))
                weight += each->weight;
        assert_between(weight, lanes[bit], lanes[bit]);
    }
    assert_true(counters[0].attr.exclude_kernel && !counters[0].attr.exclude_user);
    assert_refused(find("PAPI_BR_PRC"), PAPI_ENOSUPP, "it is a difference");
}

static double weight_on(int cpu, uint64_t type)
{
    double weight = 0;
    for (const struct sampled_counter *each = counters; each < counters + count; each++) {
        if (CPU_ISSET(cpu, &each->foreign_cpus))
            continue;
        assert_int_equal(each->attr.type == PERF_TYPE_HARDWARE ? each->attr.config >> 32
                                                               : each->attr.type,
                         type);
        weight += each->weight;
    }
    return weight;
}

static void each_kind_of_core_has_its_own_counter(void **state)
{
    static const char *const events[] = {"instructions", "PAPI_TOT_CYC", "PAPI_BR_MSP"};
    pretend_hybrid(ALDER_LAKE, "8-15");
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        assert_ok(find(events[i]));
        assert_between(weight_on(A_P_CORE, PERF_TYPE_RAW), 1, 1);
        assert_between(weight_on(AN_E_CORE, FAKE_ATOM_TYPE), 1, 1);
    }
}

static void one_kind_of_core_counts_on_every_cpu(void **state)
{
    pretend_table("skx");
    fake_file(PMUS "armv8_pmuv3/type", "8");
    fake_file(PMUS "armv8_pmuv3/cpus", "0-7");
    assert_ok(find("cycles"));
    assert_int_equal(count, 1);
    assert_int_equal(CPU_COUNT(&counters[0].foreign_cpus), 0);
}

static void counters_of_a_whole_socket_are_refused(void **state)
{
    pretend_table("skx");
    fake_file(PMUS "uncore_imc_0/type", "20");
    fake_file(PMUS "uncore_imc_0/cpumask", "0");
    assert_refused(find("uncore_imc_0/config=4/"), PAPI_ENOSUPP, "whole CPU or socket");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(each_instruction_weighs_as_much_as_its_lanes),
        FAKE_TEST(each_kind_of_core_has_its_own_counter),
        FAKE_TEST(one_kind_of_core_counts_on_every_cpu),
        FAKE_TEST(counters_of_a_whole_socket_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
