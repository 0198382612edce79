/*
 * A facade is one set of entry points for the calls in calls.inc. Each library exports one, and
 * libpapi has a private one for each release. They all hand their calls to libpapi's adapters.
 */
#ifndef COMPAT_FACADE_H
#define COMPAT_FACADE_H

#include <papillon.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define UNPACK(...) __VA_ARGS__

enum call_id {
#define C_CALL(type, name, parameters, arguments) ID_##name,
#define FORTRAN_CALL(name, capitals, parameters, arguments) ID_##name,
#include "compat/calls.inc"
#undef C_CALL
#undef FORTRAN_CALL
    CALL_COUNT
};

typedef void entry_point(void);

struct facade {
    int release; /* its PAPI_VER_CURRENT */
    /* The loader binds a name to the first library that has it, so any caller may come here. */
    bool is_exported;
    entry_point *entries[CALL_COUNT];
    const struct facade *next; /* among the exported ones */
    atomic_bool is_registered;
};

struct call {
    const struct facade *facade;
    enum call_id id;
    uintptr_t return_address;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists. */
struct adapters {
#define C_CALL(type, name, parameters, arguments)                                                  \
    type (*name)(const struct call *call, UNPACK parameters);
#define FORTRAN_CALL(name, capitals, parameters, arguments)                                        \
    C_CALL(void, name, parameters, arguments)
#include "compat/calls.inc"
#undef C_CALL
#undef FORTRAN_CALL
};
/* NOLINTEND(bugprone-macro-parentheses) */

extern const struct adapters adapters;

/* Gives them to a thin library. The first call registers its facade. */
__attribute__((visibility("default"))) const struct adapters *
papillon_adapters_1(struct facade *facade);

#endif
