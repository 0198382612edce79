/* The component's prefix and libpfm4's modifiers, on the real kernel's generic events. */
#include <stdio.h>
#include <string.h>

#include "support/testing.h"

enum { PAGES = 200 };

static const char *canonical(const char *name)
{
    static papillon_event_t event;
    assert_ok(papillon_describe_event(name, &event, sizeof event));
    return event.name;
}

static void a_modifier_that_changes_no_count_is_taken(void **state)
{
    const char *const stems[] = {"perf::PERF_COUNT_SW_PAGE_FAULTS",
                                 "perf_event:::perf::PAGE-FAULTS", "PERF_EVENT:::faults",
                                 "perf_event:::software/config=2/"};
    const char *const modifiers[] = {"u",
                                     "u=y:k=n:h=f",
                                     "mh",
                                     "mg=0:mh=1",
                                     "mg:mh",
                                     "period=1000",
                                     "freq=0x10",
                                     "excl",
                                     "precise=3",
                                     "pinned=1",
                                     "hw_smpl",
                                     "PINNED",
                                     "e=0:i=0:c=0:t=0",
                                     "u=1:k=0:h=0:mg=0:mh=1:excl=0:precise=0:pinned=0"};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        for (size_t j = 0; j < COUNT_OF(modifiers); j++) {
            char name[PAPI_MAX_STR_LEN];
            snprintf(name, sizeof name, "%s:%s", stems[i], modifiers[j]);
            assert_string_equal(canonical(name), "page-faults");
            const int set = set_of(name);
            long long faults;
            assert_ok(PAPI_start(set));
            fault_pages(PAGES);
            assert_ok(PAPI_stop(set, &faults));
            assert_between(faults, PAGES, 2 * PAGES - 1);
            dispose(set);
        }
    }
}

static void one_that_would_change_the_meaning_is_refused(void **state)
{
    const char *const cases[][2] = {
        {"perf::PAGE-FAULTS:mg", "tell the host from its guests"},
        {"perf::PAGE-FAULTS:mh=0", "tell the host from its guests"},
        {"perf::CYCLES:mg=0:mh=0", "neither the host nor"},
        {"perf::CYCLES:c=2", "\"c=2\", which sets a field"},
        {"perf::CYCLES:i", "\"i\", which sets a field"},
        {"perf::INSTRUCTIONS:e=1", "sets a field"},
        {"perf::INSTRUCTIONS:t", "sets a field"},
        {"perf::L1-DCACHE-LOADS:ldlat=30", "sets a field"},
        {"r3c:c=1", "sets a field"},
        {"faults:u:u=0", "both on and off"},
        {"faults:u=2", "0 or 1"},
        {"faults:precise=4", "limit of 3"},
        {"faults:period", "needs a number"},
        {"faults:cpu=-1", "needs a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(PAPI_query_named_event(cases[i][0]), PAPI_EATTR, cases[i][1]);
}

/* libpfm4 takes what comes before the blank, and would count user mode. */
static void a_blank_hides_no_modifier(void **state)
{
    assert_result(PAPI_query_named_event("perf::PERF_COUNT_SW_PAGE_FAULTS :k"), PAPI_ENOEVNT);
}

static void the_canonical_name_keeps_what_changes_the_count(void **state)
{
    const char *const cases[][2] = {
        {"perf_event:::perf::CYCLES:mg:period=9", "cycles:mg"},
        {"cycles:mh:mg=1:k:u", "cycles:uk:mg:mh"},
        {"cycles:mh:pinned:cpu=0", "cycles:cpu=0"},
        {"perf::PERF_COUNT_HW_CACHE_L1D:READ:MISS:k:precise=1:hw_smpl", "L1-dcache-load-misses:k"},
        {"perf::PERF_COUNT_HW_CACHE_L1D.k.READ.MISS", "L1-dcache-load-misses:k"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(canonical(cases[i][0]), cases[i][1]);
        assert_string_equal(canonical(cases[i][1]), cases[i][1]);
    }
}

static void the_cores_take_them_too(void **state)
{
    skip_case_without("instructions");
    enum { LOOP = 1000000 };
    const int set = set_of("perf_event:::instructions:precise=2:excl:period=1000",
                           "instructions:mg:mh", "instructions:mg");
    long long values[3];
    assert_ok(PAPI_start(set));
    run_instructions(LOOP);
    assert_ok(PAPI_stop(set, values));
    assert_between(values[0], LOOP, 1.1 * LOOP);
    assert_between(values[1], LOOP, 1.1 * LOOP);
    assert_between(values[2], 0, 0.1 * LOOP);
}

int main(void)
{
    skip_without("page-faults");
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(a_modifier_that_changes_no_count_is_taken),
        LIBRARY_TEST(one_that_would_change_the_meaning_is_refused),
        LIBRARY_TEST(a_blank_hides_no_modifier),
        LIBRARY_TEST(the_canonical_name_keeps_what_changes_the_count),
        LIBRARY_TEST(the_cores_take_them_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
