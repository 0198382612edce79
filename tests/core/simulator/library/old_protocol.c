/*
 * Speaks versions 2 and 3 of the protocol, as a program does that was linked statically with an
 * earlier release. Their numbers are written out here, since they can never change.
 */
#include <signal.h>

#include "sources/sim/request_code.h"
#include "support/testing.h"

enum {
    GREET = 0x50410000,
    HOLD,
    READ,
    RELEASE,
    SHAPES,
    WATCH,
    SET_ALARM,
    CLEAR_ALARM,
    READ_PROCESS
};
enum { ADD, MULTIPLY, DIVIDE, SQRT, FMA, RECIPROCAL, KINDS };
enum {
    SINGLE_SCALAR,
    SINGLE_128,
    SINGLE_256,
    DOUBLE_SCALAR,
    DOUBLE_128,
    DOUBLE_256,
    X87,
    FP_SHAPES
};
enum {
    INSTRUCTIONS,
    LOADS,
    STORES,
    TAKEN,
    FIRST_FP = 6,
    L1_READS = 48,
    L1_WRITES,
    L1_READ_MISSES,
    TLB_MISSES = 59,
    MISPREDICTIONS,
    COUNTERS
};

enum {
    ALL_KINDS = (1 << KINDS) - 1,
    ALL_SHAPES = (1 << FP_SHAPES) - 1,
    DOUBLES = 7 << DOUBLE_SCALAR,
    VECTORS = 3 << SINGLE_128 | 3 << DOUBLE_128
};
enum { ROUNDS = 1000, MAX_SUMS = 16, FLOPS = 0 };

struct old_sum {
    uint8_t weights[COUNTERS];
};

struct answer {
    struct old_sum sum;
    uint64_t per_round;
};

static struct old_sum counter(int index)
{
    struct old_sum sum = {{0}};
    sum.weights[index] = 1;
    return sum;
}

/* Each instruction has the given weight, or else FLOPS. */
static struct old_sum arithmetic(unsigned kinds, unsigned shapes, uint8_t weight)
{
    static const uint8_t lanes[FP_SHAPES] = {1, 4, 8, 1, 2, 4, 1};
    struct old_sum sum = {{0}};
    for (int kind = 0; kind < KINDS; kind++)
        for (int shape = 0; shape < FP_SHAPES; shape++)
            if (kinds >> kind & shapes >> shape & 1)
                sum.weights[FIRST_FP + FP_SHAPES * kind + shape] =
                    weight == FLOPS ? (uint8_t)(lanes[shape] * (kind == FMA ? 2 : 1)) : weight;
    return sum;
}

typedef void kernel(uint64_t rounds);

/* Both runs take the same path but for their rounds, so the difference is exact. */
__attribute__((noinline)) static void count(uint64_t hold, const struct old_sum *sums,
                                            size_t sum_count, kernel *run, uint64_t rounds,
                                            uint64_t *gains)
{
    uint64_t before[MAX_SUMS] = {0};
    request_send(READ, hold, (uintptr_t)sums, sum_count, (uintptr_t)before);
    run(rounds);
    request_send(READ, hold, (uintptr_t)sums, sum_count, (uintptr_t)gains);
    for (size_t i = 0; i < sum_count; i++)
        gains[i] -= before[i];
}

static void check(kernel *run, const struct answer *answers, size_t sum_count)
{
    struct old_sum sums[MAX_SUMS];
    for (size_t i = 0; i < sum_count; i++)
        sums[i] = answers[i].sum;
    for (uint64_t version = 2; version <= 3; version++) {
        assert_int_equal(request_send(GREET, version, 0, 0, 0), version);
        const uint64_t hold = request_send(HOLD, (uintptr_t)sums, sum_count, 0, 0);
        uint64_t gains[2][MAX_SUMS] = {{0}};
        for (uint64_t i = 0; i < 2; i++)
            count(hold, sums, sum_count, run, (i + 1) * ROUNDS, gains[i]);
        request_send(RELEASE, hold, 0, 0, 0);
        for (size_t i = 0; i < sum_count; i++)
            if (gains[1][i] - gains[0][i] != ROUNDS * answers[i].per_round)
                fail_msg("sum %zu gained %lld in %d rounds", i,
                         (long long)(gains[1][i] - gains[0][i]), ROUNDS);
    }
}

static void run_sse(uint64_t rounds)
{
    static uint64_t word;
    __asm__ volatile("1: addpd %%xmm0, %%xmm0; mulps %%xmm0, %%xmm0; divsd %%xmm0, %%xmm0;"
                     "fld1; fadd %%st, %%st; fstp %%st; incq %1; cmpq $0, %1; dec %0; jnz 1b"
                     : "+r"(rounds), "+m"(word)
                     :
                     : "xmm0", "cc");
}

static void the_old_sums_count_as_they_did(void **state)
{
    const struct answer answers[] = {
        {counter(INSTRUCTIONS), 10},
        {counter(LOADS), 2},
        {counter(STORES), 1},
        {counter(TAKEN), 1},
        {counter(L1_READS), 2},
        {counter(L1_WRITES), 1},
        {arithmetic(ALL_KINDS, ALL_SHAPES, FLOPS), 2 + 4 + 1 + 1},
        {arithmetic(ALL_KINDS, ALL_SHAPES, 1), 4},
        {arithmetic(ALL_KINDS, DOUBLES, FLOPS), 2 + 1},
        {arithmetic(ALL_KINDS, VECTORS, 1), 2},
        {arithmetic(1 << ADD, 1 << X87, FLOPS), 1},
        {arithmetic(1 << DIVIDE | 1 << SQRT, ALL_SHAPES, 12), 12},
    };
    check(run_sse, answers, COUNT_OF(answers));
}

/* Each round reads a page of its own. */
static void run_through_pages(uint64_t rounds)
{
    enum { PAGE = 4096 };
    static char pages[ROUNDS][PAGE];
    const char *next = pages[0];
    __asm__ volatile("1: cmpb $0, (%1); add %2, %1; dec %0; jnz 1b"
                     : "+r"(rounds), "+r"(next)
                     : "i"(PAGE)
                     : "cc");
}

static void the_old_sums_reach_the_models(void **state)
{
    const struct old_sum sums[] = {counter(L1_READ_MISSES), counter(TLB_MISSES),
                                   counter(MISPREDICTIONS)};
    const uint64_t hold = request_send(HOLD, (uintptr_t)sums, COUNT_OF(sums), 0, 0);
    uint64_t gains[COUNT_OF(sums)] = {0};
    count(hold, sums, COUNT_OF(sums), run_through_pages, ROUNDS, gains);
    request_send(RELEASE, hold, 0, 0, 0);
    assert_between(gains[0], ROUNDS, ROUNDS + 10);
    assert_between(gains[1], ROUNDS, ROUNDS + 10);
    assert_between(gains[2], 1, 30);
}

static void run_avx512(uint64_t rounds)
{
    __asm__ volatile("1: vfmadd231pd %%zmm0, %%zmm0, %%zmm0; vaddps %%zmm0, %%zmm0, %%zmm0;"
                     "vaddpd %%ymm0, %%ymm0, %%ymm0; dec %0; jnz 1b; vzeroupper"
                     : "+r"(rounds)
                     :
                     : "xmm0", "cc");
}

static void sums_of_all_widths_include_512_bits(void **state)
{
    skip_because(__builtin_cpu_supports("avx512f") ? NULL : "the CPU has no AVX-512");
    const struct answer answers[] = {
        {arithmetic(ALL_KINDS, ALL_SHAPES, FLOPS), 16 + 16 + 4},
        {arithmetic(ALL_KINDS, DOUBLES, FLOPS), 16 + 4},
        {arithmetic(1 << FMA, ALL_SHAPES, 1), 1},
        {arithmetic(ALL_KINDS, VECTORS, 1), 3},
        {arithmetic(ALL_KINDS, 1 << SINGLE_256 | 1 << DOUBLE_256, FLOPS), 4},
    };
    check(run_avx512, answers, COUNT_OF(answers));
}

static volatile sig_atomic_t rings;

static void note_ring(int number)
{
    rings++;
}

static void an_alarm_and_the_process_take_old_sums(void **state)
{
    enum { FLOPS_IN_ROUND = 8, PERIOD = 100 * FLOPS_IN_ROUND };
    const struct old_sum sum = arithmetic(ALL_KINDS, ALL_SHAPES, FLOPS);
    uint64_t before = 0, after = 0;
    signal(SIGUSR1, note_ring);
    const uint64_t hold = request_send(HOLD, (uintptr_t)&sum, 1, 0, 0);
    const uint64_t alarm = request_send(SET_ALARM, (uintptr_t)&sum, PERIOD, PERIOD / 2, SIGUSR1);
    assert_int_equal(request_send(READ_PROCESS, (uintptr_t)&sum, 1, (uintptr_t)&before, 0), 1);
    run_sse(ROUNDS);
    request_send(READ_PROCESS, (uintptr_t)&sum, 1, (uintptr_t)&after, 0);
    request_send(CLEAR_ALARM, alarm, 0, 0, 0);
    request_send(RELEASE, hold, 0, 0, 0);
    assert_int_equal(after - before, ROUNDS * FLOPS_IN_ROUND);
    assert_int_equal(rings, ROUNDS * FLOPS_IN_ROUND / PERIOD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_sums_count_as_they_did),
        cmocka_unit_test(the_old_sums_reach_the_models),
        cmocka_unit_test(sums_of_all_widths_include_512_bits),
        cmocka_unit_test(an_alarm_and_the_process_take_old_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
