/* Recorders and counting sets. The leak sanitizer sees any copy that the program does not get. */
#include <math.h>
#include <stdlib.h>

#include "library.h"

static int take_int(long long address)
{
    int *copy = GET_SDE_RECORDER_ADDRESS(address, int);
    assert_non_null(copy);
    const int value = *copy;
    free(copy);
    return value;
}

static void a_recorder_gives_its_series_and_quartiles(void **state)
{
    enum { LENGTH = 1001, STRIDE = 37 };
    void *recorder;
    assert_ok(papi_sde_create_recorder(library, "r", sizeof(int), papi_sde_compare_int, &recorder));
    const int set = set_of(EVENT("r:MIN"), EVENT("r:Q1"), EVENT("r:MED"), EVENT("r:Q3"),
                           EVENT("r:MAX"), EVENT("r:CNT"), EVENT("r"));
    long long values[7];
    double shares[7];
    assert_ok(PAPI_start(set));
    /* As long each time, so that only the reset can tell that the old order is void. */
    for (int least = 0; least >= -5000; least -= 5000) {
        assert_ok(PAPI_read(set, values));
        assert_memory_equal(values, (long long[7]){0}, sizeof values);
        for (int i = 0; i < LENGTH; i++)
            assert_ok(papi_sde_record(recorder, sizeof i, &(int){least + i * STRIDE % LENGTH}));
        assert_ok(PAPI_reset(set));
        assert_ok(papillon_coverage(set, shares));
        assert_ok(PAPI_read(set, values));
        for (int quartile = 0; quartile <= 4; quartile++)
            assert_int_equal(take_int(values[quartile]), least + 250 * quartile);
        assert_int_equal(values[5], LENGTH);
        int *series = GET_SDE_RECORDER_ADDRESS(values[6], int);
        for (int i = 0; i < LENGTH; i++)
            assert_int_equal(series[i], least + i * STRIDE % LENGTH);
        free(series);
        assert_ok(papi_sde_reset_recorder(recorder));
    }
    assert_ok(papi_sde_record(recorder, sizeof(int), &(int){1}));
    assert_ok(PAPI_stop(set, NULL));
    assert_result(papi_sde_record(recorder, sizeof(long long), values), SDE_EINVAL);
    assert_result(papi_sde_record(recorder, sizeof(int), NULL), SDE_EINVAL);
    assert_result(papi_sde_create_recorder(library, "empty", 0, NULL, NULL), SDE_EINVAL);
}

static void a_recorder_takes_its_views_along(void **state)
{
    void *recorder;
    assert_ok(papi_sde_create_recorder(library, "plain", sizeof(int), NULL, &recorder));
    assert_non_null(papi_sde_get_counter_handle(library, "plain:CNT"));
    assert_null(papi_sde_get_counter_handle(library, "plain:MED"));
    assert_ok(papi_sde_unregister_counter(library, "plain"));
    assert_null(papi_sde_get_counter_handle(library, "plain:CNT"));
    assert_result(papi_sde_record(recorder, sizeof(int), &(int){1}), SDE_EINVAL);
}

static void a_counted_recorder_outlives_its_library(void **state)
{
    const int set = set_of(EVENT("late:MED"), EVENT("late:CNT"));
    long long values[2];
    void *recorder;
    assert_ok(PAPI_start(set));
    assert_ok(
        papi_sde_create_recorder(library, "late", sizeof(int), papi_sde_compare_int, &recorder));
    for (int i = 9; i > 0; i--)
        assert_ok(papi_sde_record(recorder, sizeof i, &i));
    assert_ok(papi_sde_shutdown(library));
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(take_int(values[0]), 5);
    assert_int_equal(values[1], 9);
}

static void the_orders_are_total(void **state)
{
    assert_true(papi_sde_compare_long_long(&(long long){-(1LL << 62)}, &(long long){1LL << 62}) <
                0);
    assert_true(papi_sde_compare_float(&(float){0.5F}, &(float){0.25F}) > 0);
    assert_true(papi_sde_compare_double(&(double){INFINITY}, &(double){NAN}) < 0);
    assert_true(papi_sde_compare_double(&(double){NAN}, &(double){NAN}) == 0);
}

enum { KEYS = 3000, TYPES = 2 };

struct element {
    int key;
    int payload;
};

static void a_counting_set_agrees_with_an_array(void **state)
{
    static uint32_t counts[TYPES][KEYS];
    static int payloads[TYPES][KEYS];
    void *multiset;
    assert_ok(papi_sde_create_counting_set(library, "set", &multiset));
    srand48(test_seed());
    for (int step = 0; step < 30000; step++) {
        const struct element element = {(int)(lrand48() % KEYS), step};
        const uint32_t type = (uint32_t)lrand48() % TYPES;
        uint32_t *count = &counts[type][element.key];
        if (lrand48() % 2) {
            assert_ok(papi_sde_counting_set_remove(multiset, sizeof(int), &element.key, type));
            *count -= *count > 0;
            continue;
        }
        assert_ok(
            papi_sde_counting_set_insert(multiset, sizeof element, sizeof(int), &element, type));
        if (++*count == 1)
            payloads[type][element.key] = step;
    }
    const int set = set_of(EVENT("set"));
    long long value;
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_stop(set, &value));
    cset_list_object_t *next = GET_SDE_RECORDER_ADDRESS(value, cset_list_object_t);
    for (cset_list_object_t *object; (object = next); free(object)) {
        const struct element *element = object->ptr;
        assert_int_equal(object->type_size, sizeof *element);
        assert_int_not_equal(object->count, 0);
        assert_int_equal(object->count, counts[object->type_id][element->key]);
        assert_int_equal(element->payload, payloads[object->type_id][element->key]);
        counts[object->type_id][element->key] = 0;
        next = object->next;
        free(object->ptr);
    }
    static const uint32_t zeros[TYPES][KEYS];
    assert_memory_equal(counts, zeros, sizeof counts);
    assert_result(papi_sde_counting_set_insert(multiset, 4, 8, &value, 0), SDE_EINVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SDE_TEST(a_recorder_gives_its_series_and_quartiles),
        SDE_TEST(a_recorder_takes_its_views_along),
        SDE_TEST(a_counted_recorder_outlives_its_library),
        SDE_TEST(the_orders_are_total),
        SDE_TEST(a_counting_set_agrees_with_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
