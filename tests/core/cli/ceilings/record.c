/* Ceilings that a user gives in a file. */
#include "../mem/recorded_machine.h"
#include "cli/ceilings/ceilings.h"
#include "system/error.h"

#define FLOPS "'flops': [{'bits': 0, 'single': 8, 'double': 4e9}]"
#define MEMORY "{'name': 'memory', 'bytes_per_second': 1e10}"
#define LEVELS "'levels': [" MEMORY "]"
#define ENTRY(threads) "{'threads': " #threads ", " FLOPS ", " LEVELS "}"
#define FILE_OF(entries) "{'format': 1, 'ceilings': [" entries "]}"
#define WITH_FLOPS(flops) FILE_OF("{'threads': 1, 'flops': [" flops "], " LEVELS "}")
#define WITH_LEVELS(levels) FILE_OF("{'threads': 1, " FLOPS ", 'levels': [" levels "]}")
#define LEVEL(name) "{'name': '" name "', 'bytes_per_second': 2e11}"
#define WIDTH(bits) "{'bits': " #bits ", 'single': 1, 'double': 1}"

static struct ceilings ceilings;

static bool get_from(const char *text, uint32_t threads)
{
    char json[1024];
    snprintf(json, sizeof json, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    setenv("PAPILLON_CEILINGS", record(json, "given.json"), 1);
    return ceilings_get(threads, true, &ceilings);
}

static void a_file_gives_its_figures(void **state)
{
    assert_true(get_from("\xef\xbb\xbf" WITH_LEVELS(LEVEL("l1") ",\r\n" LEVEL("Memory")), 1));
    assert_int_equal(ceilings.flop_count, 1);
    assert_between(ceilings.flops[0].in_single, 8, 8);
    assert_between(ceilings.flops[0].fma_in_double, 4e9, 4e9);
    assert_int_equal(ceilings.level_count, 2);
    assert_string_equal(ceilings.levels[0].name, "L1");
    assert_string_equal(ceilings.levels[1].name, "memory");
    assert_between(ceilings.levels[1].bytes_per_second, 2e11, 2e11);
    assert_false(ceilings.was_disturbed);
}

static void the_fewest_threads_that_suffice_are_taken(void **state)
{
    static const uint32_t taken[] = {1, 1, 2, 4, 4, 4};
    for (uint32_t wanted = 0; wanted < COUNT_OF(taken); wanted++) {
        assert_true(get_from(FILE_OF(ENTRY(2) "," ENTRY(4) "," ENTRY(1)), wanted));
        assert_int_equal(ceilings.threads, taken[wanted]);
    }
}

static void a_bad_file_is_refused_with_its_fault(void **state)
{
    static const char *const cases[][2] = {
        {"", "is not JSON"},
        {"[]", "\"format\" is not 1"},
        {"{'format': 2, 'ceilings': [" ENTRY(1) "]}", "\"format\" is not 1"},
        {FILE_OF(""), "lists no"},
        {FILE_OF(ENTRY(0)), "out of range"},
        {FILE_OF("{'threads': 1}"), "flops"},
        {WITH_FLOPS(""), "1 to 4 widths"},
        {WITH_FLOPS("1, 2, 3, 4, 5"), "1 to 4 widths"},
        {WITH_FLOPS(WIDTH(100)), "width of a vector"},
        {WITH_FLOPS(WIDTH(256) "," WIDTH(128)), "narrowest to the widest"},
        {WITH_FLOPS("{'bits': 0, 'single': 0, 'double': 1}"), "at least 1"},
        {WITH_FLOPS("{'bits': 0, 'single': 2, 'double': 2, 'fma_double': 3}"), "no higher"},
        {WITH_FLOPS("{'bits': 0, 'single': '2', 'double': 1}"), "in \"flops\""},
        {WITH_LEVELS("1, 2, 3, 4, 5, 6"), "1 to 5 levels"},
        {WITH_LEVELS(LEVEL("L1")), "and then \"memory\""},
        {WITH_LEVELS(LEVEL("") "," MEMORY), "such as \"L1\""},
        {WITH_LEVELS(LEVEL("L2") "," LEVEL("L1") "," MEMORY), "nearest cache"},
        {WITH_LEVELS("{'name': 'memory', 'bytes_per_second': -1}"), "at least 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (get_from(cases[i][0], 1) || !strstr(error_sentence(), cases[i][1]) ||
            !strstr(error_sentence(), "given.json"))
            fail_msg("%s gave: %s", cases[i][0], error_sentence());
    static const char *const paths[][2] = {
        {"/dev/zero", "larger than 1M"}, {"/", "directory"}, {"/no/such", "No such file"}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        setenv("PAPILLON_CEILINGS", paths[i][0], 1);
        assert_false(ceilings_get(1, false, &ceilings));
        assert_non_null(strstr(error_sentence(), paths[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_gives_its_figures),
        SCRATCH_TEST(the_fewest_threads_that_suffice_are_taken),
        SCRATCH_TEST(a_bad_file_is_refused_with_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
