/* The calls that exist for language bindings. */
#include <stdlib.h>

#include "support/testing.h"

static void a_short_array_is_refused_and_changes_nothing(void **state)
{
    skip_case_without("page-faults");
    const int set = set_of("page-faults", "minor-faults");
    long long values[] = {-1, -1};
    assert_ok(PAPI_start(set));
    fault_pages(100);
    assert_refused(papillon_check_room(set, 1), PAPI_EINVAL, "1 is too short for 2");
    assert_refused(papillon_read_checked(set, values, 1), PAPI_EINVAL, "too short");
    assert_refused(papillon_stop_checked(set, values, -1), PAPI_EINVAL, "too short");
    assert_true(values[0] == -1 && values[1] == -1);

    assert_ok(papillon_check_room(set, 2));
    assert_ok(papillon_read_checked(set, values, 2));
    assert_true(values[1] >= 100);
    assert_ok(papillon_stop_checked(set, values, 3));
    assert_result(papillon_stop_checked(set, values, 2), PAPI_ENOTRUN);
    assert_result(papillon_check_room(PAPI_NULL, 2), PAPI_ENOEVST);
}

static int set_for(const void *owner)
{
    const int first_handle = set_of("page-faults");
    int set = first_handle;
    assert_ok(papillon_own_eventset(owner, &set));
    assert_result(PAPI_num_events(first_handle), PAPI_ENOEVST);
    return set;
}

static void a_new_owner_at_an_address_ends_the_old_set(void **state)
{
    skip_case_without("page-faults");
    const char owners[2] = {0};
    int abandoned = set_for(&owners[0]);
    assert_ok(papillon_own_eventset(&owners[0], &abandoned));
    const int neighbour = set_for(&owners[1]);
    assert_ok(PAPI_start(abandoned));
    const int successor = set_for(&owners[0]);
    assert_result(PAPI_num_events(abandoned), PAPI_ENOEVST);
    assert_result(PAPI_num_events(neighbour), 1);
    assert_int_equal(open_counter_count(), 0);
    dispose(successor);
    assert_result(PAPI_num_events(set_for(&owners[0])), 1);
}

static void the_list_has_just_the_events_that_count(void **state)
{
    skip_case_without("page-faults");
    assert_result(PAPI_get_component_index("earlier"), PAPI_ENOCMP);
    const int count = papillon_available_events(NULL, 0);
    assert_true(error_mentions("\"earlier\""));
    assert_true(count > 2);
    int *codes = calloc((size_t)count, sizeof *codes);
    assert_non_null(codes);
    assert_result(papillon_available_events(codes, 2), count);
    assert_int_equal(codes[2], 0);

    assert_result(papillon_available_events(codes, count), count);
    int faults = 0, instructions = 0;
    for (int i = 0; i < count; i++) {
        faults += codes[i] == code_of("page-faults");
        instructions += codes[i] == PAPI_TOT_INS;
    }
    free(codes);
    assert_int_equal(faults, 1);
    assert_int_equal(instructions, machine_lacks("instructions") ? 0 : 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(a_short_array_is_refused_and_changes_nothing),
        LIBRARY_TEST(a_new_owner_at_an_address_ends_the_old_set),
        LIBRARY_TEST(the_list_has_just_the_events_that_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
