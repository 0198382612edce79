/*
 * The kernels do the flops and move the bytes that they are credited with. On x86-64 the simulator
 * counts them, and on arm64 the emulated PMU counts their instructions.
 */
#include <stdio.h>

#include "cli/ceilings/flop_kernels.h"
#include "cli/ceilings/mixes.h"
#include "support/testing.h"

enum { TURNS = 1000 };

/* What further turns add, so that the call itself does not count. */
static void count_turns(int set, const struct flop_kernel *kernel, long long *counts, size_t events)
{
    long long once[3];
    assert_ok(PAPI_start(set));
    kernel->run(TURNS);
    assert_ok(PAPI_stop(set, once));
    assert_ok(PAPI_start(set));
    kernel->run((size_t)2 * TURNS);
    assert_ok(PAPI_stop(set, counts));
    for (size_t i = 0; i < events; i++)
        counts[i] -= once[i];
}

#ifdef __x86_64__

static void check_flops(const struct flop_kernel *kernel)
{
    char own[64];
    snprintf(own, sizeof own, "sim::FP_OPERATIONS:%s:%s%.0u",
             kernel->is_double ? "DOUBLE" : "SINGLE", kernel->bits ? "" : "SCALAR", kernel->bits);
    const int set = set_of("sim::FP_OPERATIONS", own, "sim::FP_INSTRUCTIONS:FMA");
    long long counts[3];
    count_turns(set, kernel, counts, COUNT_OF(counts));
    assert_int_equal(counts[0], TURNS * flops_of_turn(kernel));
    assert_int_equal(counts[1], counts[0]);
    assert_int_equal(counts[2], TURNS * kernel->fmas);
    dispose(set);
}

/* Each stream is far larger than the simulated L1, and stays a multiple of a block. */
enum { SIZE = 12 << 16, PASSES = 4, STRAY_BYTES = 8192, LINE = 64 };

static void check_mix(int set, const struct mix *mix)
{
    static _Alignas(MEM_BLOCK) char memory[SIZE];
    long long counts[3];
    printf("%s\n", mix->name);
    assert_ok(PAPI_start(set));
    mix_run(mix, memory, SIZE, 1);
    assert_ok(PAPI_reset(set));
    mix_run(mix, memory, SIZE, PASSES);
    assert_ok(PAPI_stop(set, counts));
    const uint64_t accessed = PASSES * mix_accessed_bytes(mix, SIZE);
    const uint64_t lines = PASSES * mix_line_bytes(mix, SIZE);
    assert_between(counts[0], accessed, accessed + STRAY_BYTES);
    assert_between(LINE * (counts[1] + counts[2]), lines - STRAY_BYTES, lines + STRAY_BYTES);
}

static void mixes_move_their_bytes(void **state)
{
    const int set = set_of("sim::BYTES", "sim::L1_MISSES:READ:WRITE", "sim::L1_WRITE_BACKS");
    const struct mem_architecture own = mem_architecture();
    for (size_t width = 0; width < own.vector_count; width++) {
        struct mix mixes[MIX_COUNT];
        list_mixes(&own.vectors[width], mixes);
        for (size_t i = 0; i < MIX_COUNT; i++)
            check_mix(set, &mixes[i]);
    }
    dispose(set);
}

#else

/* A turn also counts down and branches. */
static void check_flops(const struct flop_kernel *kernel)
{
    const int set = set_of("r08");
    long long count;
    count_turns(set, kernel, &count, 1);
    const long long expected = (long long)TURNS * (kernel->fmas + 2);
    assert_between(count, expected - TURNS / 2, expected + TURNS / 2);
    dispose(set);
}

#endif

static void kernels_do_their_flops(void **state)
{
    size_t checked = 0;
    for (int with_fma = 0; with_fma < 2; with_fma++) {
        struct flop_kernel kernels[MAX_FLOP_KERNELS];
        const size_t count = list_flop_kernels(with_fma, kernels);
        for (size_t i = 0; i < count; i++, checked++) {
            printf("%u bits, %u FMAs and %u others\n", kernels[i].bits, kernels[i].fmas,
                   kernels[i].others);
            check_flops(&kernels[i]);
        }
    }
    assert_true(checked >= 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(kernels_do_their_flops),
#ifdef __x86_64__
        LIBRARY_TEST(mixes_move_their_bytes),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
