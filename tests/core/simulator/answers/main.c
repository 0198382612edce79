/* A known answer for every simulated event. It needs the caches that CMakeLists.txt asks for. */
#include <stdio.h>
#include <string.h>

#include "answers/expectation.h"

static int check_answered(int code)
{
    char name[PAPI_MAX_STR_LEN];
    assert_ok(PAPI_event_code_to_name(code, name));
    if (IS_PRESET(code) ? PAPI_query_event(code) != PAPI_OK : strncmp(name, "sim::", 5) != 0)
        return 0;
    const bool cannot_run =
        (strstr(name, ":512") && cpu_lacks(AVX512)) ||
        ((strstr(name, ":HALF") || strstr(name, "_HP")) && cpu_lacks(AVX512_FP16));
    if (!has_known_answer(name) && !cannot_run)
        fail_msg("%s is offered, and no kernel gives it a known count", name);
    return 1;
}

static void every_event_on_offer_has_been_checked(void **state)
{
    const int lists[] = {PAPI_PRESET_MASK, PAPI_NATIVE_MASK};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        int offered = 0;
        for (int code = lists[i], step = PAPI_ENUM_FIRST; PAPI_enum_event(&code, step) == PAPI_OK;
             step = PAPI_ENUM_EVENTS) {
            offered += check_answered(code);
            for (int mask = code;
                 IS_NATIVE(code) && PAPI_enum_event(&mask, PAPI_NTV_ENUM_UMASKS) == PAPI_OK;)
                offered += check_answered(mask);
        }
        assert_true(offered > 50);
    }
}

int main(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
        puts("Skipped: the kernels need a CPU with AVX2 and FMA.");
        return EXIT_SKIPPED;
    }
    /* Instrumentation only grows, so this order also tests the lighter kinds on their own. */
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(instructions_of_every_form),
        LIBRARY_TEST(instructions_of_avx512),
        LIBRARY_TEST(floating_point_of_every_form),
        LIBRARY_TEST(floating_point_of_avx512),
        LIBRARY_TEST(floating_point_in_half_precision),
        LIBRARY_TEST(sweeps_through_each_cache),
        LIBRARY_TEST(replacement_and_line_crossings),
        LIBRARY_TEST(lanes_of_avx512),
        LIBRARY_TEST(lines_written_back),
        LIBRARY_TEST(branch_patterns),
        LIBRARY_TEST(every_event_on_offer_has_been_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
