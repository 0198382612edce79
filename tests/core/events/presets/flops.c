/* The weights of Intel's floating-point presets, on a fake PMU that counts as Intel documents. */
#include "pretend.h"

enum { FP_ARITH = 0xc7 };

static const struct cpu {
    const char *name;
    int widest; /* in bits */
} cpus[] = {{"bdw", 256},     {"bdw_ep", 256},  {"skl", 256},     {"skx", 512},    {"clx", 512},
            {"icl", 512},     {"icx", 512},     {"spr", 512},     {"emr", 512},    {"gnr", 512},
            {"adl_glc", 256}, {"mtl_rwc", 256}, {"lnl_lnc", 256}, {"arl_lnc", 256}};

/* In the order of the unit mask's bits. */
static const struct instruction {
    int lanes;
    int precision; /* in bits */
} instructions[] = {{1, 64}, {1, 32}, {2, 64}, {4, 32}, {4, 64}, {8, 32}, {8, 64}, {16, 32}};

/* Each counter whose unit mask has the instruction's bit counts it. */
static void retire(size_t instruction, uint64_t times)
{
    for (uint64_t mask = 1; mask <= 0xff; mask++)
        if (mask & 1U << instruction)
            fake_count(PERF_TYPE_RAW, FP_ARITH | mask << 8, times);
}

static int worth(int preset, struct instruction instruction)
{
    const bool is_vector = instruction.lanes > 1;
    switch (preset) {
    case PAPI_FP_OPS:
        return instruction.lanes;
    case PAPI_SP_OPS:
        return instruction.precision == 32 ? instruction.lanes : 0;
    case PAPI_DP_OPS:
        return instruction.precision == 64 ? instruction.lanes : 0;
    case PAPI_VEC_INS:
        return is_vector;
    case PAPI_VEC_SP:
        return is_vector && instruction.precision == 32;
    case PAPI_VEC_DP:
        return is_vector && instruction.precision == 64;
    default:
        return 1;
    }
}

static int set_on(const char *cpu, int counters)
{
    pretend_table(cpu);
    fake.counters = counters;
    int set = PAPI_NULL;
    require(PAPI_create_eventset(&set) == PAPI_OK);
    return set;
}

static void check_weights(const struct cpu *cpu)
{
    const int set = set_on(cpu->name, cpu->widest == 512 ? 5 : 4);
    const int presets[] = {PAPI_FP_OPS,  PAPI_SP_OPS, PAPI_DP_OPS, PAPI_FP_INS,
                           PAPI_VEC_INS, PAPI_VEC_SP, PAPI_VEC_DP};
    for (size_t p = 0; p < COUNT_OF(presets); p++) {
        require(PAPI_add_event(set, presets[p]) == PAPI_OK);
        for (size_t i = 0; i < COUNT_OF(instructions); i++) {
            if (instructions[i].lanes * instructions[i].precision > cpu->widest)
                continue;
            long long value;
            require(PAPI_start(set) == PAPI_OK);
            retire(i, 1000);
            require(PAPI_stop(set, &value) == PAPI_OK);
            require(value == 1000LL * worth(presets[p], instructions[i]));
        }
        require(PAPI_cleanup_eventset(set) == PAPI_OK);
    }
}

static void each_instruction_has_the_weight_of_its_lanes(void **state)
{
    for (size_t i = 0; i < COUNT_OF(cpus); i++)
        check_weights(&cpus[i]);
}

/* As with Hyper-Threading. Multiplexing cannot help, since an event's terms stay together. */
static void flops_that_do_not_fit_name_those_that_do(void **state)
{
    const int set = set_on("skx", 4);
    require(PAPI_add_event(set, PAPI_FP_OPS) == PAPI_ECNFLCT);
    require(error_mentions("PAPI_DP_OPS") && !error_mentions("by multiplexing"));
    require(PAPI_query_event(PAPI_FP_OPS) == PAPI_ECNFLCT && error_mentions("PAPI_DP_OPS"));
    require(PAPI_add_event(set, PAPI_DP_OPS) == PAPI_OK);
    require(PAPI_add_event(set, PAPI_FP_OPS) == PAPI_ECNFLCT && error_mentions("PAPI_DP_OPS"));
    require(PAPI_add_event(set, PAPI_BR_CN) == PAPI_ECNFLCT && !error_mentions("PAPI_DP_OPS"));
    require(PAPI_set_multiplex(set) == PAPI_OK && PAPI_add_event(set, PAPI_SP_OPS) == PAPI_OK);
    require(PAPI_add_event(set, PAPI_FP_OPS) == PAPI_ECNFLCT);
    require(error_mentions("PAPI_DP_OPS") && !error_mentions("by multiplexing"));
}

static void haswell_says_that_it_has_none(void **state)
{
    const int set = set_on("hsw_ep", 4);
    require(PAPI_add_event(set, PAPI_DP_OPS) == PAPI_ENOEVNT);
    require(error_mentions("Haswell has no events for floating-point arithmetic"));
}

/* The bits of the mask are a scalar, a complex scalar, and vectors of 128, 256 and 512 bits. */
static void half_precision_has_an_event_of_its_own(void **state)
{
    enum { FP_ARITH_2 = 0xcf };
    pretend_table("gnr");
    const int set = set_of("PAPI_HP_OPS", "PAPI_VEC_HP");
    const int lanes[] = {1, 2, 8, 16, 32};
    for (unsigned bit = 0; bit < COUNT_OF(lanes); bit++) {
        long long values[2];
        assert_ok(PAPI_start(set));
        for (uint64_t mask = 1; mask <= 0x1f; mask++)
            fake_count(PERF_TYPE_RAW, FP_ARITH_2 | mask << 8, mask >> bit & 1 ? 1000 : 0);
        assert_ok(PAPI_stop(set, values));
        assert_int_equal(values[0], 1000 * lanes[bit]);
        assert_int_equal(values[1], lanes[bit] > 2 ? 1000 : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(each_instruction_has_the_weight_of_its_lanes),
        FAKE_TEST(flops_that_do_not_fit_name_those_that_do),
        FAKE_TEST(haswell_says_that_it_has_none),
        FAKE_TEST(half_precision_has_an_event_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
