/* The calls that name, list, describe and disable components answer for every source. */
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

enum { CPU, IO, MEMORY };

static void each_has_its_index_and_events(void **state)
{
    static const struct {
        const char *name;
        const char *events;
    } components[] = {[IO] = {"io", "io:::rchar io:::wchar io:::syscr io:::syscw io:::read_bytes "
                                    "io:::write_bytes io:::cancelled_write_bytes "},
                      [MEMORY] = {"memory", "memory:::resident memory:::peak "}};
    assert_int_equal(PAPI_get_component_index("perf_event"), CPU);
    for (int component = IO; component <= MEMORY; component++) {
        assert_int_equal(PAPI_get_component_index(components[component].name), component);
        char names[PAPI_HUGE_STR_LEN];
        char *end = names;
        int count = 0;
        int code = PAPI_NATIVE_MASK;
        for (int step = PAPI_ENUM_FIRST; PAPI_enum_cmp_event(&code, step, component) == PAPI_OK;
             step = PAPI_ENUM_EVENTS, count++) {
            static PAPI_event_info_t event;
            assert_int_equal(PAPI_get_event_component(code), component);
            assert_ok(PAPI_get_event_info(code, &event));
            assert_int_equal(event.component_index, component);
            assert_int_equal(event.value_type == PAPI_VALUETYPE_ABSOLUTE, component == MEMORY);
            assert_ok(PAPI_query_event(code));
            end = stpcpy(stpcpy(end, event.symbol), " ");
        }
        assert_string_equal(names, components[component].events);

        const PAPI_component_info_t *info = PAPI_get_component_info(component);
        assert_string_equal(info->name, components[component].name);
        assert_int_equal(info->CmpIdx, component);
        assert_false(info->disabled);
        assert_int_equal(info->num_native_events, count);
        assert_int_equal(info->num_preset_events, 0);
        assert_int_equal(PAPI_num_cmp_hwctrs(component), count);
    }
}

static void a_name_may_have_or_lack_its_component(void **state)
{
    assert_int_equal(PAPI_get_event_component(code_of("perf_event:::page-faults")), CPU);
    assert_int_equal(PAPI_get_event_component(code_of("wchar")), IO);
    assert_int_equal(code_of("IO:::WCHAR"), code_of("io:::wchar"));
    assert_refused(PAPI_query_named_event("io:::wchars"), PAPI_ENOEVNT, "Did you mean io:::wchar?");
    assert_result(PAPI_query_named_event("io:::page-faults"), PAPI_ENOEVNT);
}

static void a_set_belongs_to_its_first_events_component(void **state)
{
    assert_int_equal(PAPI_get_eventset_component(set_of("io:::wchar", "page-faults")), IO);
    int set = PAPI_NULL;
    assert_ok(PAPI_create_eventset(&set));
    assert_ok(PAPI_assign_eventset_component(set, MEMORY));
    assert_ok(PAPI_set_multiplex(set));
    assert_int_equal(PAPI_get_eventset_component(set), MEMORY);
    assert_ok(PAPI_add_named_event(set, "page-faults"));
    assert_int_equal(PAPI_get_eventset_component(set), CPU);
}

static void another_components_defaults_leave_the_cpus_alone(void **state)
{
    assert_ok(PAPI_set_cmp_domain(PAPI_DOM_ALL, IO));
    assert_ok(PAPI_set_cmp_granularity(PAPI_GRN_PROC, IO));
    assert_refused(PAPI_set_cmp_granularity(PAPI_GRN_SYS, IO), PAPI_ECMP, "component io");
    assert_int_equal(PAPI_get_cmp_opt(PAPI_DEFGRN, NULL, IO), PAPI_GRN_PROC);
    assert_int_equal(PAPI_get_opt(PAPI_DEFGRN, NULL), PAPI_GRN_THR);
    assert_int_equal(PAPI_get_opt(PAPI_DEFDOM, NULL), PAPI_DOM_USER);
}

static void lack_proc(void *unused)
{
    setenv("PAPILLON_SYSROOT", "/no/such/folder", 1);
    require(start_library(NULL) == 0);
    const PAPI_component_info_t *info = PAPI_get_component_info(IO);
    require(info->disabled && strstr(info->disabled_reason, "Mount /proc"));
    require(info->num_native_events == 7 && !error_mentions("/proc"));
    require(PAPI_query_named_event("io:::wchar") == PAPI_ENOEVNT && error_mentions("Mount /proc"));
}

static void one_that_cannot_work_stays_listed_with_its_reason(void **state)
{
    in_child(lack_proc, NULL);
}

static void disable_one(void *component)
{
    static const char *const events[] = {"page-faults", "io:::wchar", "memory:::peak"};
    const int disabled = *(int *)component;
    require(PAPI_disable_component(disabled) == PAPI_OK && start_library(NULL) == 0);
    for (int each = CPU; each <= MEMORY; each++) {
        const int expected = each == disabled ? PAPI_ECMP_DISABLED : PAPI_OK;
        require(PAPI_query_named_event(events[each]) == expected);
        require(PAPI_get_component_info(each)->disabled == expected);
        require(PAPI_enum_cmp_event(&(int){PAPI_NATIVE_MASK}, PAPI_ENUM_FIRST, each) == expected);
    }
}

static void disabling_one_leaves_the_others(void **state)
{
    for (int component = CPU; component <= MEMORY; component++)
        in_child(disable_one, &component);
}

static void indices_stay_as_they_are(void **state)
{
    static const char *const names[] = {
        "perf_event", "io",         "memory", "sde",  "net",  "stealtime", "powercap",
        "coretemp",   "infiniband", "lustre", "nvml", "rapl", "topdown",   "sysdetect"};
    assert_int_equal(PAPI_num_components(), COUNT_OF(names));
    for (int component = 0; component < (int)COUNT_OF(names); component++) {
        assert_int_equal(PAPI_get_component_index(names[component]), component);
        const PAPI_component_info_t *info = PAPI_get_component_info(component);
        assert_string_equal(info->name, names[component]);
        assert_true(*info->description);
        assert_int_equal(!info->disabled, !*info->disabled_reason);
    }
    assert_false(PAPI_get_component_info(PAPI_get_component_index("sysdetect"))->disabled);
}

static void an_event_of_a_missing_component_has_that_cause(void **state)
{
    assert_refused(PAPI_query_named_event("cuda:::sm__cycles_active:stat=sum"), PAPI_ENOEVNT,
                   "no component \"cuda\"");
    assert_refused(PAPI_query_named_event("pcp:::disk/a,b"), PAPI_ENOEVNT, "no component \"pcp\"");
    assert_int_equal(PAPI_get_event_component(code_of("perf_event_uncore:::page-faults")), CPU);
}

static void disable_by_variable(void *list)
{
    setenv("PAPI_DISABLE_COMPONENTS", list, 1);
    require(start_library(NULL) == 0);
    require(PAPI_query_named_event("page-faults") == PAPI_ECMP_DISABLED);
    require(PAPI_query_named_event("memory:::peak") == PAPI_ECMP_DISABLED);
    require(error_mentions("PAPI_DISABLE_COMPONENTS switches memory off"));
    require(strstr(PAPI_get_component_info(MEMORY)->disabled_reason, "PAPI_DISABLE_COMPONENTS"));
    require(PAPI_query_named_event("wchar") == PAPI_OK);

    PAPI_shutdown();
    unsetenv("PAPI_DISABLE_COMPONENTS");
    require(start_library(NULL) == 0 && PAPI_query_named_event("memory:::peak") == PAPI_OK);
}

static void a_variable_disables_them_too(void **state)
{
    in_child(disable_by_variable, "perf_event,memory");
    in_child(disable_by_variable, "cuda:memory:perf_event");
    in_child(disable_by_variable, " Memory, ,PERF_EVENT; i ");
}

int main(void)
{
    skip_without("page-faults");
    skip_without("process-io");
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(each_has_its_index_and_events),
        LIBRARY_TEST(a_name_may_have_or_lack_its_component),
        LIBRARY_TEST(a_set_belongs_to_its_first_events_component),
        LIBRARY_TEST(another_components_defaults_leave_the_cpus_alone),
        LIBRARY_TEST(indices_stay_as_they_are),
        LIBRARY_TEST(an_event_of_a_missing_component_has_that_cause),
        cmocka_unit_test(a_variable_disables_them_too),
        cmocka_unit_test(one_that_cannot_work_stays_listed_with_its_reason),
        cmocka_unit_test(disabling_one_leaves_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
