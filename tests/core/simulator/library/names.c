/* The kernel's generic names under the simulator, and the native events that are listed there. */
#include <string.h>

#include "support/testing.h"

enum { WORK = 100000 };

static void check_beside_preset(const char *name, const char *preset)
{
    const int set = set_of(name, preset);
    long long values[2];
    assert_ok(PAPI_start(set));
    run_instructions(WORK);
    assert_ok(PAPI_stop(set, values));
    dispose(set);
    assert_true(values[0] > 0);
    assert_int_equal(values[0], values[1]);
}

static void every_spelling_counts_the_same(void **state)
{
    enum { SPELLINGS = 9 };
    /* The first of each row is a preset that counts the same, and the second its canonical name. */
    static const char *const rows[][SPELLINGS + 1] = {
        {"PAPI_TOT_INS", "instructions", "instructions:u", "Instructions:U", "perf::INSTRUCTIONS",
         "perf::PERF_COUNT_HW_INSTRUCTIONS:u=1:k=0", "instructions:uk",
         "perf_event:::instructions:k=0", "perf::INSTRUCTIONS:u=1:excl=0"},
        {"PAPI_TOT_CYC", "cycles", "cycles:u", "cpu-cycles", "perf::CYCLES",
         "PERF_COUNT_HW_CPU_CYCLES"},
        {"PAPI_BR_INS", "branches", "branch-instructions", "perf::BRANCH-INSTRUCTIONS:u"},
        {"PAPI_BR_MSP", "branch-misses", "perf::PERF_COUNT_HW_BRANCH_MISSES:u"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t i = 1; rows[row][i]; i++) {
            papillon_event_t event;
            assert_ok(papillon_describe_event(rows[row][i], &event, sizeof event));
            assert_string_equal(event.name, rows[row][1]);
            check_beside_preset(rows[row][i], rows[row][0]);
            assert_int_equal(papillon_event_kind(code_of(rows[row][i])),
                             papillon_event_kind(code_of(rows[row][0])));
        }
    }
}

static void modifiers_that_cannot_be_simulated_are_refused(void **state)
{
    assert_refused(PAPI_query_named_event("instructions:k"), PAPI_EINVAL_DOM, "user mode only");
    assert_refused(PAPI_query_named_event("perf::CYCLES:u=0"), PAPI_EINVAL_DOM, "user mode only");
    assert_refused(PAPI_query_named_event("cycles:cpu=0"), PAPI_ENOSUPP, "threads, not CPUs");
    assert_refused(PAPI_query_named_event("cycles:fast"), PAPI_EATTR, "modifier");
}

static void no_event_of_the_core_is_listed(void **state)
{
    bool lists_instructions = false;
    bool lists_faults = false;
    for (int code = PAPI_NATIVE_MASK, step = PAPI_ENUM_FIRST;
         PAPI_enum_event(&code, step) == PAPI_OK; step = PAPI_ENUM_EVENTS) {
        char name[PAPI_MAX_STR_LEN];
        assert_ok(PAPI_event_code_to_name(code, name));
        if (papillon_event_kind(code) == PAPILLON_KIND_HARDWARE)
            fail_msg("%s is listed", name);
        lists_instructions = lists_instructions || strcmp(name, "instructions") == 0;
        lists_faults = lists_faults || strcmp(name, "page-faults") == 0;
    }
    assert_true(lists_instructions && lists_faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(every_spelling_counts_the_same),
        LIBRARY_TEST(modifiers_that_cannot_be_simulated_are_refused),
        LIBRARY_TEST(no_event_of_the_core_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
