#include "models/cases.h"
#include "simulator/models/host.h"

static bool uses_fast_paths;

bool host_runs_fast_paths(void)
{
    return uses_fast_paths;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_reference),
        cmocka_unit_test(reading_a_stream),
        cmocka_unit_test(scaling_in_place),
        cmocka_unit_test(rewriting_in_cache),
        cmocka_unit_test(copying_with_non_temporal_stores),
        cmocka_unit_test(combining_runs_out_of_buffers),
        cmocka_unit_test(striding),
        cmocka_unit_test(transposing_in_blocks),
        cmocka_unit_test(threads_share_the_last_level),
    };
    const int failures = cmocka_run_group_tests_name("plain paths", tests, NULL, NULL);
    uses_fast_paths = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (!uses_fast_paths) {
        print_message("Skipped: fast paths: the CPU lacks AVX2 or BMI2\n");
        return failures;
    }
    return failures + cmocka_run_group_tests_name("fast paths", tests, NULL, NULL);
}
