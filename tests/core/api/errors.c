/* Every misuse gets its code and a sentence, and changes nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/testing.h"

static void assert_set_calls_give(int set, int expected)
{
    long long values[1] = {0};
    double share;
    int number = 1;
    int code = PAPI_TOT_INS;
    PAPI_option_t option = {.domain = {.eventset = set, .domain = PAPI_DOM_USER}};
    const int results[] = {
        PAPI_start(set),
        PAPI_stop(set, values),
        PAPI_read(set, values),
        PAPI_read_ts(set, values, values),
        PAPI_accum(set, values),
        PAPI_reset(set),
        PAPI_write(set, values),
        PAPI_state(set, &number),
        PAPI_add_event(set, code),
        PAPI_add_events(set, &code, 1),
        PAPI_add_named_event(set, "faults"),
        PAPI_remove_event(set, code),
        PAPI_remove_events(set, &code, 1),
        PAPI_remove_named_event(set, "faults"),
        PAPI_list_events(set, &code, &number),
        PAPI_num_events(set),
        PAPI_cleanup_eventset(set),
        PAPI_destroy_eventset(&set),
        PAPI_set_multiplex(set),
        PAPI_get_multiplex(set),
        PAPI_set_opt(PAPI_DOMAIN, &option),
        PAPI_get_opt(PAPI_DOMAIN, &option),
        PAPI_assign_eventset_component(set, 0),
        PAPI_get_eventset_component(set),
        papillon_coverage(set, &share),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i] != expected)
            fail_msg("call %zu on set %d gave %d, not %d", i, set, results[i], expected);
}

static void assert_library_is_down(int old_set)
{
    int number = PAPI_NULL;
    char name[PAPI_MAX_STR_LEN];
    static PAPI_event_info_t info;
    papillon_machine_t machine;
    const int results[] = {
        PAPI_create_eventset(&number),
        PAPI_query_event(PAPI_TOT_INS),
        PAPI_query_named_event("faults"),
        PAPI_event_name_to_code("faults", &number),
        PAPI_event_code_to_name(PAPI_TOT_INS, name),
        PAPI_get_event_info(PAPI_TOT_INS, &info),
        PAPI_enum_event(&number, PAPI_ENUM_FIRST),
        PAPI_set_domain(PAPI_DOM_USER),
        PAPI_set_granularity(PAPI_GRN_THR),
        PAPI_get_opt(PAPI_MAX_HWCTRS, NULL),
        PAPI_get_event_component(PAPI_TOT_INS),
        PAPI_num_hwctrs(),
        PAPI_thread_init(NULL),
        PAPI_register_thread(),
        PAPI_unregister_thread(),
        PAPI_set_thr_specific(PAPI_USR1_TLS, NULL),
        PAPI_rate_stop(),
        papillon_event_kind(PAPI_TOT_INS),
        papillon_get_machine(&machine, sizeof machine),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i] != PAPI_ENOINIT)
            fail_msg("call %zu gave %d", i, results[i]);
    assert_set_calls_give(old_set, PAPI_ENOINIT);
    assert_true(error_mentions("PAPI_library_init"));
    assert_int_equal(PAPI_is_initialized(), PAPI_NOT_INITED);
    assert_true(PAPI_get_real_usec() > 0 && PAPI_get_virt_nsec() > 0);
    assert_non_null(PAPI_strerror(PAPI_ENOINIT));
}

static void calls_before_init_and_after_shutdown(void **state)
{
    PAPI_shutdown();
    assert_library_is_down(0);
    assert_int_equal(start_library(NULL), 0);
    assert_int_equal(PAPI_is_initialized(), PAPI_LOW_LEVEL_INITED);
    const int set = set_of("page-faults");
    assert_ok(PAPI_start(set));
    PAPI_shutdown();
    assert_library_is_down(set);

    assert_int_equal(start_library(NULL), 0);
    set_of("page-faults");
    assert_set_calls_give(set, PAPI_ENOEVST);
    assert_int_equal(stop_library(NULL), 0);
}

static void the_counter_calls_initialise_on_demand(void **state)
{
    assert_true(PAPI_num_counters() >= 0);
    assert_int_equal(PAPI_is_initialized(), PAPI_HIGH_LEVEL_INITED);
    assert_true(PAPI_get_component_info(0)->num_native_events > 0);
    assert_int_equal(PAPI_num_counters(), PAPI_get_opt(PAPI_MAX_HWCTRS, NULL));
    PAPI_shutdown();

    assert_int_equal(PAPI_library_init(PAPI_VER_CURRENT), PAPI_VER_CURRENT);
    assert_true(PAPI_num_counters() >= 0);
    assert_int_equal(PAPI_is_initialized(), PAPI_LOW_LEVEL_INITED);
    PAPI_shutdown();
}

static void another_version_or_a_bad_switch_is_refused(void **state)
{
    assert_refused(PAPI_library_init(PAPI_VERSION_NUMBER(5, 4, 0, 0)), PAPI_EINVAL, "5.4");
    assert_true(error_mentions("7.2"));
    setenv("PAPILLON_CLOSE_AT_STOP", "perhaps", 1);
    assert_refused(PAPI_library_init(PAPI_VER_CURRENT), PAPI_EINVAL, "PAPILLON_CLOSE_AT_STOP");
    unsetenv("PAPILLON_CLOSE_AT_STOP");
    assert_int_equal(PAPI_is_initialized(), PAPI_NOT_INITED);
}

static void stale_handles_stay_stale(void **state)
{
    const int stale = set_of("page-faults");
    dispose(stale);
    int sets[300];
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        sets[i] = PAPI_NULL;
        assert_ok(PAPI_create_eventset(&sets[i]));
        assert_set_calls_give(stale, PAPI_ENOEVST);
    }
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        assert_result(PAPI_num_events(sets[i]), 0);
    const int never_created[] = {PAPI_NULL, -2, -3, INT_MIN, INT_MAX, 123456};
    for (size_t i = 0; i < COUNT_OF(never_created); i++)
        assert_set_calls_give(never_created[i], PAPI_ENOEVST);
}

static void null_pointers(void **state)
{
    const int set = set_of("page-faults");
    long long value;
    int number = 1;
    float real;
    const int results[] = {
        PAPI_create_eventset(NULL),
        PAPI_destroy_eventset(NULL),
        PAPI_read(set, NULL),
        PAPI_read_ts(set, &value, NULL),
        PAPI_read_ts(set, NULL, &value),
        PAPI_accum(set, NULL),
        PAPI_write(set, NULL),
        PAPI_state(set, NULL),
        PAPI_add_events(set, NULL, 1),
        PAPI_add_named_event(set, NULL),
        PAPI_remove_events(set, NULL, 1),
        PAPI_remove_named_event(set, NULL),
        PAPI_list_events(set, NULL, &number),
        PAPI_list_events(set, &number, NULL),
        PAPI_query_named_event(NULL),
        PAPI_event_name_to_code(NULL, &number),
        PAPI_event_name_to_code("faults", NULL),
        PAPI_event_code_to_name(PAPI_TOT_INS, NULL),
        PAPI_get_event_info(PAPI_TOT_INS, NULL),
        PAPI_enum_event(NULL, PAPI_ENUM_FIRST),
        PAPI_get_opt(PAPI_DOMAIN, NULL),
        PAPI_set_opt(PAPI_DOMAIN, NULL),
        PAPI_get_component_index(NULL),
        PAPI_thread_init(NULL),
        PAPI_list_threads(NULL, NULL),
        PAPI_ipc(&real, &real, NULL, &real),
        PAPI_flops(NULL, &real, &value, &real),
        PAPI_epc(0, &real, &real, NULL, &value, &value, &real),
        papillon_coverage(set, NULL),
        papillon_get_machine(NULL, 0),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i] != PAPI_EINVAL)
            fail_msg("call %zu gave %d", i, results[i]);
}

static void calls_in_the_wrong_state(void **state)
{
    int set = PAPI_NULL;
    long long value;
    assert_ok(PAPI_create_eventset(&set));
    assert_refused(PAPI_create_eventset(&set), PAPI_EINVAL, "PAPI_NULL");
    assert_refused(PAPI_start(set), PAPI_EINVAL, "empty");
    assert_ok(PAPI_read(set, &value));
    assert_ok(PAPI_reset(set));
    assert_refused(PAPI_remove_named_event(set, "faults"), PAPI_EINVAL, "not in the set");
    assert_ok(PAPI_add_named_event(set, "faults"));
    assert_refused(PAPI_add_named_event(set, "FAULTS"), PAPI_ECNFLCT, "already");
    assert_refused(PAPI_stop(set, &value), PAPI_ENOTRUN, "Start it first");
    assert_refused(PAPI_destroy_eventset(&set), PAPI_EINVAL, "PAPI_cleanup_eventset");

    assert_ok(PAPI_start(set));
    assert_refused(PAPI_start(set), PAPI_EISRUN, "Stop it first");
    assert_result(PAPI_add_named_event(set, "task-clock"), PAPI_EISRUN);
    assert_result(PAPI_remove_named_event(set, "faults"), PAPI_EISRUN);
    assert_result(PAPI_set_multiplex(set), PAPI_EISRUN);
    assert_result(PAPI_cleanup_eventset(set), PAPI_EISRUN);
    assert_result(PAPI_destroy_eventset(&set), PAPI_EISRUN);
    assert_result(PAPI_num_events(set), 1);
    assert_ok(PAPI_stop(set, &value));
}

static void bad_codes_and_options(void **state)
{
    const int set = set_of("page-faults");
    PAPI_option_t option = {0};
    assert_refused(PAPI_add_event(set, PAPI_PRESET_MASK | 127), PAPI_ENOTPRESET, "0x8000007f");
    assert_result(PAPI_add_event(set, PAPI_NATIVE_MASK | 99999), PAPI_ENOEVNT);
    assert_result(PAPI_add_event(set, 0), PAPI_ENOEVNT);
    assert_result(PAPI_add_event(set, PAPI_NULL), PAPI_ENOEVNT);
    assert_refused(PAPI_set_domain(0), PAPI_EINVAL, "PAPI_DOM_USER");
    PAPI_option_t hypervisor = {.domain = {.eventset = set, .domain = PAPI_DOM_SUPERVISOR}};
    assert_refused(PAPI_set_opt(PAPI_DOMAIN, &hypervisor), PAPI_EINVAL_DOM, "read 0");
    assert_result(PAPI_set_domain(0x100), PAPI_EINVAL);
    assert_refused(PAPI_set_granularity(PAPI_GRN_PROCG), PAPI_ECMP, "PAPI_GRN_THR");
    assert_result(PAPI_set_granularity(3), PAPI_EINVAL);
    assert_result(PAPI_assign_eventset_component(set, PAPI_num_components()), PAPI_ENOCMP);
    assert_result(PAPI_get_component_index("cuda"), PAPI_ENOCMP);
    assert_result(PAPI_set_opt(999, &option), PAPI_EINVAL);
    assert_result(PAPI_set_opt(PAPI_DATA_ADDRESS, &option), PAPI_ENOSUPP);
    assert_result(PAPI_set_debug(3), PAPI_EINVAL);
    assert_result(PAPI_lock(PAPI_NUM_LOCK), PAPI_EINVAL);
}

static void every_code_has_its_own_text(void **state)
{
    for (int code = 0; code > -PAPI_NUM_ERRORS; code--) {
        assert_non_null(PAPI_strerror(code));
        for (int other = 0; other > code; other--)
            assert_string_not_equal(PAPI_strerror(code), PAPI_strerror(other));
    }
    assert_null(PAPI_strerror(-PAPI_NUM_ERRORS));
    assert_null(PAPI_strerror(1));
    assert_null(PAPI_strerror(INT_MIN));
}

/* Returns what the function prints. */
static const char *stderr_of(void (*function)(void))
{
    static char text[1024];
    FILE *file = tmpfile();
    const int saved = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    function();
    dup2(saved, STDERR_FILENO);
    close(saved);
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static void misspell(void)
{
    PAPI_query_named_event("page-falts");
}

static void call_perror(void)
{
    PAPI_perror("solver");
}

static int handled_code;

static int handle_by_calling_back(int code)
{
    handled_code = code;
    return PAPI_query_named_event("page-faults");
}

static void failures_are_printed_only_on_request(void **state)
{
    assert_string_equal(stderr_of(misspell), "");
    char expected[1024];
    snprintf(expected, sizeof expected, "solver: %s. %s\n", PAPI_strerror(PAPI_ENOEVNT),
             papillon_last_error());
    assert_string_equal(stderr_of(call_perror), expected);

    assert_ok(PAPI_set_debug(PAPI_VERB_ESTOP));
    assert_non_null(strstr(stderr_of(misspell), "Did you mean page-faults?"));
    PAPI_option_t option = {.debug = {PAPI_VERB_ECONT, handle_by_calling_back}};
    assert_ok(PAPI_set_opt(PAPI_DEBUG, &option));
    assert_string_equal(stderr_of(misspell), "");
    assert_int_equal(handled_code, PAPI_ENOEVNT);
    assert_ok(PAPI_set_debug(PAPI_QUIET));
}

static void a_binding_can_record_a_failure(void **state)
{
    assert_refused(papillon_fail(PAPI_EBUF, "100%s too short."), PAPI_EBUF, "100%s too short.");
    assert_refused(papillon_fail(PAPI_EMISC, papillon_last_error()), PAPI_EMISC, "too short.");
    assert_result(papillon_fail(PAPI_OK, "Fine."), PAPI_EINVAL);
    assert_result(papillon_fail(-99, "Unknown."), PAPI_EINVAL);
    assert_result(papillon_fail(PAPI_EBUF, NULL), PAPI_EINVAL);
}

static void fail_elsewhere(void *unused)
{
    require(papillon_last_error()[0] == '\0');
    require(PAPI_start(PAPI_NULL) == PAPI_ENOEVST);
}

static void each_thread_has_its_own_sentence(void **state)
{
    misspell();
    in_thread(fail_elsewhere, NULL);
    assert_true(error_mentions("page-falts"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_before_init_and_after_shutdown),
        cmocka_unit_test(the_counter_calls_initialise_on_demand),
        cmocka_unit_test(another_version_or_a_bad_switch_is_refused),
        LIBRARY_TEST(stale_handles_stay_stale),
        LIBRARY_TEST(null_pointers),
        LIBRARY_TEST(calls_in_the_wrong_state),
        LIBRARY_TEST(bad_codes_and_options),
        cmocka_unit_test(every_code_has_its_own_text),
        LIBRARY_TEST(failures_are_printed_only_on_request),
        cmocka_unit_test(a_binding_can_record_a_failure),
        LIBRARY_TEST(each_thread_has_its_own_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
