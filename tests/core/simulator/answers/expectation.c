#include "answers/expectation.h"

#include <cpuid.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 32, MAX_EVENTS = 256, MEMORY_SIZE = 20 << 20 };

static struct {
    char name[PAPI_MIN_STR_LEN];
    long long per_round;
} expected[MAX_EVENTS];
static int expected_count;

static char answered[MAX_EVENTS][PAPI_MIN_STR_LEN];
static int answered_count;

static _Alignas(4096) char memory[MEMORY_SIZE];

void expect(long long per_round, const char *format, ...)
{
    assert_true(expected_count < MAX_EVENTS);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected[expected_count].name, PAPI_MIN_STR_LEN, format, arguments);
    va_end(arguments);
    expected[expected_count++].per_round = per_round;
}

const char *cpu_lacks(enum extension extension)
{
    enum { FEATURE_LEAF = 7, FP16_BIT = 23 };
    if (!__builtin_cpu_supports("avx512vl"))
        return "the CPU has no AVX-512";
    unsigned eax, ebx, ecx, edx;
    __cpuid_count(FEATURE_LEAF, 0, eax, ebx, ecx, edx);
    return extension == AVX512 || edx >> FP16_BIT & 1 ? NULL : "the CPU has no AVX512-FP16";
}

bool has_known_answer(const char *event)
{
    for (int i = 0; i < answered_count; i++)
        if (strcmp(answered[i], event) == 0)
            return true;
    return false;
}

/* Nothing here may depend on the number of rounds, in code, data or branches. */
__attribute__((noinline)) static int count_rounds(int set, kernel *run, uint64_t rounds,
                                                  long long *values)
{
    run(ROUNDS, memory);
    const int started = PAPI_start(set);
    run(rounds, memory);
    return started | PAPI_stop(set, values);
}

void check_kernel(const char *label, kernel *run)
{
    const int count = expected_count;
    expected_count = 0;
    const int set = set_of(expected[0].name);
    for (int i = 1; i < count; i++)
        assert_ok(PAPI_add_named_event(set, expected[i].name));

    /* The early runs bring the models into a steady state. */
    enum { RUNS = 6 };
    static long long values[RUNS][MAX_EVENTS];
    int failed = 0;
    for (int i = 0; i < RUNS; i++)
        failed |= count_rounds(set, run, (uint64_t)ROUNDS * (1 + (i == RUNS - 1)), values[i]);
    assert_ok(failed);
    dispose(set);

    for (int i = 0; i < count; i++) {
        const long long gain = values[RUNS - 1][i] - values[RUNS - 2][i];
        if (gain != expected[i].per_round * ROUNDS)
            fail_msg("%s: %s gained %lld in %d rounds, not %lld in each", label, expected[i].name,
                     gain, ROUNDS, expected[i].per_round);
        if (gain != 0 && !has_known_answer(expected[i].name) && answered_count < MAX_EVENTS)
            memcpy(answered[answered_count++], expected[i].name, PAPI_MIN_STR_LEN);
    }
}
