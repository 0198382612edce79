/* Event names, codes, descriptions and enumeration, on the real kernel. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/testing.h"
#include "support/workloads.h"

static PAPI_event_info_t info;

static void every_spelling_counts_the_same_faults(void **state)
{
    const int set =
        set_of("page-faults", "faults", "Page-Faults:U", "page-faults:u=1:k=0", "page-faults:k=0",
               " minor-faults\t", "perf::PAGE-FAULTS", "PERF_COUNT_SW_PAGE_FAULTS",
               "perf::faults:u:period=1000", "software/config=2/", "SOFTWARE/Config=0x2/u");
    long long values[11];
    assert_ok(PAPI_start(set));
    fault_pages(500);
    assert_ok(PAPI_stop(set, values));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_int_equal(values[i], 500);
    /* All but the minor faults are one counter. */
    assert_int_equal(open_counter_count(), 2);
}

static void every_preset_has_a_name_in_any_case(void **state)
{
    int count = 0;
    int code = PAPI_PRESET_MASK;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_event(&code, step) == PAPI_OK;
         step = PAPI_ENUM_EVENTS, count++) {
        char name[PAPI_MAX_STR_LEN];
        assert_ok(PAPI_event_code_to_name(code, name));
        assert_ok(PAPI_get_event_info(code, &info));
        assert_string_equal(info.symbol, name);
        assert_string_equal(info.short_descr, info.long_descr);
        assert_int_equal(info.count > 0, PAPI_query_event(code) == PAPI_OK);
        for (char *letter = name; *letter; letter++)
            *letter = (char)tolower(*letter);
        assert_int_equal(code_of(name), code);
    }
    assert_int_equal(count, 110);
    assert_true(PAPI_HP_OPS == (int)0x8000006c && PAPI_VEC_HP == (int)0x8000006d);
    assert_int_equal(PAPI_END, PAPI_VEC_HP + 1);
    assert_int_equal(code_of("PAPI_TOT_INS"), PAPI_TOT_INS);
}

static void presets_enumerate_by_class(void **state)
{
    const int expected[] = {PAPI_TLB_DM, PAPI_TLB_IM, PAPI_TLB_TL, PAPI_TLB_SD};
    int code = PAPI_PRESET_MASK;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_ok(PAPI_enum_event(&code, PAPI_PRESET_ENUM_TLB));
        assert_int_equal(code, expected[i]);
    }
    assert_result(PAPI_enum_event(&code, PAPI_PRESET_ENUM_TLB), PAPI_ENOEVNT);
    assert_result(PAPI_enum_event(&code, 99), PAPI_EINVAL);
}

/* Returns whether the event is available. */
static bool query_agrees_with_add(int code)
{
    assert_ok(PAPI_get_event_info(code, &info));
    assert_int_equal(code_of(info.symbol), code);
    const int answer = PAPI_query_event(code);
    const int set = set_of(NULL);
    assert_result(PAPI_add_event(set, code), answer);
    if (answer == PAPI_OK) {
        long long value;
        assert_ok(PAPI_start(set));
        assert_ok(PAPI_stop(set, &value));
    }
    dispose(set);
    return answer == PAPI_OK;
}

static void what_is_available_can_be_added(void **state)
{
    int available = 0;
    for (int code = PAPI_PRESET_MASK; code != PAPI_END; code++)
        query_agrees_with_add(code);
    int code = PAPI_NATIVE_MASK;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_event(&code, step) == PAPI_OK;
         step = PAPI_ENUM_EVENTS) {
        int mask = code;
        do {
            available += query_agrees_with_add(mask);
        } while (PAPI_enum_event(&mask, PAPI_NTV_ENUM_UMASKS) == PAPI_OK);
    }
    /* The software events that need no privilege. */
    assert_true(available >= 7);
}

static void native_events_are_described(void **state)
{
    assert_ok(PAPI_get_event_info(code_of("task-clock"), &info));
    assert_string_equal(info.symbol, "task-clock");
    assert_string_equal(info.units, "ns");
    assert_non_null(strstr(info.long_descr, "Time"));
    assert_int_equal(papillon_event_kind(code_of("task-clock")), PAPILLON_KIND_SOFTWARE);
    assert_int_equal(papillon_event_kind(code_of("cycles")), PAPILLON_KIND_HARDWARE);
    assert_int_equal(papillon_event_kind(code_of(word_event(0))), PAPILLON_KIND_BREAKPOINT);
    assert_int_equal(PAPI_get_event_component(code_of("task-clock")), 0);
}

static void a_typo_gets_the_nearest_name(void **state)
{
    const char *const typos[][2] = {{"PAPI_TOT_INST", "mean PAPI_TOT_INS?"},
                                    {"tot_cyc", "mean PAPI_TOT_CYC?"},
                                    {"pagefaults", "mean page-faults?"},
                                    {"perf::TASK_CLOCK:u", "mean task-clock?"},
                                    {"qqqqqqqqqqqqqqqqqqqq", "papi list"}};
    for (size_t i = 0; i < COUNT_OF(typos); i++)
        assert_refused(PAPI_query_named_event(typos[i][0]), PAPI_ENOEVNT, typos[i][1]);
}

static void malformed_names_are_explained(void **state)
{
    const struct {
        const char *name;
        int code;
        const char *words;
    } cases[] = {
        {" ", PAPI_EINVAL, "empty"},
        {"faults,task-clock", PAPI_ENOEVNT, "one event at a time"},
        {"PAPI_TOT_INS:u", PAPI_ENOEVNT, "PAPI_set_domain"},
        {"faults:z", PAPI_EATTR, "modifier"},
        {"faults:u=0:k=0", PAPI_EATTR, "neither"},
        {"faults:h", PAPI_EINVAL_DOM, "neither"},
        {"faults:cpu=99999", PAPI_ENOEVNT, "no CPU 99999"},
        {"faults:mg=1", PAPI_EATTR, "guests"},
        {"r08:z", PAPI_EATTR, "\"z\""},
        {"r1ffffffffffffffff", PAPI_ENOEVNT, "No event"},
        {"mem:", PAPI_ENOEVNT, "mem:ADDRESS"},
        {"mem:0xzz:w", PAPI_ENOEVNT, "mem:ADDRESS"},
        {"mem:0x1000:q", PAPI_EATTR, "\"q\""},
        {"mem:0x1000/16:w", PAPI_ENOEVNT, "breakpoint"},
        {"nosuch/event=1/", PAPI_ENOEVNT, "no PMU named \"nosuch\""},
        {"software/config=2", PAPI_ENOEVNT, "closing slash"},
        {"software/colour=2/", PAPI_EATTR, "colour is no term"},
        {"software/config=two/", PAPI_EATTR, "needs a number"},
        {"software//", PAPI_ENOEVNT, "No event"},
        {"context-switches:u", PAPI_EINVAL_DOM, "kernel mode"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(PAPI_query_named_event(cases[i].name), cases[i].code, cases[i].words);
}

static void long_names_are_refused_and_never_cut(void **state)
{
    static char name[10001];
    memset(name, 'x', sizeof name - 1);
    assert_refused(PAPI_query_named_event(name), PAPI_EINVAL, "too long");
    name[PAPI_HUGE_STR_LEN - 1] = '\0';
    assert_result(PAPI_query_named_event(name), PAPI_ENOEVNT);

    snprintf(name, sizeof name, "software/config=%0200d/", 2);
    char short_name[PAPI_MAX_STR_LEN];
    assert_result(PAPI_event_code_to_name(code_of(name), short_name), PAPI_EBUF);
    assert_ok(PAPI_get_event_info(code_of(name), &info));
    assert_string_equal(info.symbol, name);
}

int main(void)
{
    skip_without("page-faults");
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(every_spelling_counts_the_same_faults),
        LIBRARY_TEST(every_preset_has_a_name_in_any_case),
        LIBRARY_TEST(presets_enumerate_by_class),
        LIBRARY_TEST(what_is_available_can_be_added),
        LIBRARY_TEST(native_events_are_described),
        LIBRARY_TEST(a_typo_gets_the_nearest_name),
        LIBRARY_TEST(malformed_names_are_explained),
        LIBRARY_TEST(long_names_are_refused_and_never_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
