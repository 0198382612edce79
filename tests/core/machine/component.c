/* The description of the CPU's component, and disabling it. */
#include <string.h>

#include "support/testing.h"

static int count_events(int first, int modifier)
{
    int count = 0;
    int code = first;
    for (int result = PAPI_enum_event(&code, PAPI_ENUM_FIRST); result == PAPI_OK;
         result = PAPI_enum_event(&code, PAPI_ENUM_EVENTS))
        count += modifier == PAPI_ENUM_EVENTS || PAPI_query_event(code) == PAPI_OK;
    return count;
}

static void the_description_fills_in_at_initialisation(void **state)
{
    assert_int_equal(PAPI_num_components(), 14);
    const PAPI_component_info_t *info = PAPI_get_component_info(0);
    assert_int_equal(PAPI_get_component_index(info->name), 0);
    assert_int_equal(info->num_native_events, 0);
    assert_null(PAPI_get_component_info(14));
    assert_true(error_mentions("no component 14"));

    assert_int_equal(start_library(NULL), 0);
    assert_ptr_equal(PAPI_get_component_info(0), info);
    assert_false(info->disabled);
    assert_int_equal(info->num_cntrs, PAPI_num_hwctrs());
    assert_int_equal(info->num_mpx_cntrs, PAPI_get_opt(PAPI_MAX_MPX_CTRS, NULL));
    assert_int_equal(info->num_preset_events,
                     count_events(PAPI_PRESET_MASK, PAPI_PRESET_ENUM_AVAIL));
    assert_int_equal(info->num_native_events, count_events(PAPI_NATIVE_MASK, PAPI_ENUM_EVENTS));
    int generic = 0;
    for (char *const *pmu = info->pmu_names; *pmu; pmu++)
        generic += strcmp(*pmu, "perf") == 0;
    assert_int_equal(generic, 1);

    assert_ok(PAPI_set_domain(PAPI_DOM_KERNEL));
    assert_int_equal(PAPI_get_component_info(0)->default_domain, PAPI_DOM_KERNEL);
    PAPI_shutdown();
}

static void each_available_domain_can_count_alone(void **state)
{
    const int available = PAPI_get_component_info(0)->available_domains;
    assert_true(available & PAPI_DOM_USER);
    for (int domain = PAPI_DOM_MIN; domain <= PAPI_DOM_MAX; domain <<= 1) {
        assert_ok(PAPI_set_domain(domain));
        assert_int_equal(PAPI_query_named_event("page-faults") != PAPI_EINVAL_DOM,
                         (available & domain) != 0);
    }
}

static void it_is_too_late_to_disable_after_initialisation(void **state)
{
    assert_refused(PAPI_disable_component(0), PAPI_ENOINIT, "before PAPI_library_init");
    assert_ok(PAPI_query_named_event("page-faults"));
}

static void a_disabled_component_counts_nothing(void **state)
{
    assert_refused(PAPI_disable_component(14), PAPI_ENOCMP, "which is the CPU");
    assert_refused(PAPI_disable_component_by_name("cuda"), PAPI_ENOCMP, "cuda");
    assert_refused(PAPI_disable_component_by_name(NULL), PAPI_EINVAL, "NULL");
    assert_ok(PAPI_disable_component_by_name("perf_event"));
    assert_true(PAPI_get_component_info(0)->disabled);

    for (int round = 0; round < 2; round++) {
        int set = PAPI_NULL;
        assert_int_equal(start_library(NULL), 0);
        assert_non_null(strstr(PAPI_get_component_info(0)->disabled_reason, "PAPI_disable"));
        assert_ok(PAPI_create_eventset(&set));
        assert_refused(PAPI_add_named_event(set, "page-faults"), PAPI_ECMP_DISABLED,
                       "PAPI_disable");
        assert_refused(PAPI_add_event(set, PAPI_TOT_INS), PAPI_ECMP_DISABLED, "PAPI_disable");
        assert_int_equal(PAPI_num_hwctrs(), 0);
        assert_true(PAPI_get_real_usec() > 0);
        PAPI_shutdown();
    }
}

int main(void)
{
    /* Disabling lasts, so it comes last. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_description_fills_in_at_initialisation),
        LIBRARY_TEST(each_available_domain_can_count_alone),
        LIBRARY_TEST(it_is_too_late_to_disable_after_initialisation),
        cmocka_unit_test(a_disabled_component_counts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
