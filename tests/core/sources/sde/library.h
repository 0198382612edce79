/* What the tests of sde share: each has a fresh libpapi, and a library named "lib" to register in.
 */
#ifndef SDE_TESTS_LIBRARY_H
#define SDE_TESTS_LIBRARY_H

#include <sde_lib.h>
#include <string.h>

#include "support/testing.h"

#define EVENT(name) "sde:::lib::" name

static papi_handle_t library;

static inline int open_library(void **state)
{
    library = papi_sde_init("lib");
    return start_library(state);
}

/* libpapi goes first, so that no variable of the test that has ended is read again. */
static inline int close_library(void **state)
{
    const int result = stop_library(state);
    return papi_sde_shutdown(library) == SDE_OK ? result : -1;
}

#define SDE_TEST(test) cmocka_unit_test_setup_teardown(test, open_library, close_library)

static inline void expose(const char *name, int mode, int type, void *variable)
{
    assert_ok(papi_sde_register_counter(library, name, mode, type, variable));
}

static inline void *create(const char *name, int mode)
{
    void *counter = NULL;
    assert_ok(papi_sde_create_counter(library, name, mode, &counter));
    return counter;
}

static inline long long bits_of(double real)
{
    long long bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

#define assert_real(value, expected) assert_between(GET_DOUBLE_SDE(value), expected, expected)

static inline PAPI_event_info_t *info_of(int code)
{
    static PAPI_event_info_t info;
    assert_ok(PAPI_get_event_info(code, &info));
    return &info;
}

#endif
