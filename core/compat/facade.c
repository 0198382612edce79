/*
 * One facade. As it stands, this is the one that libpapi exports. The build compiles it again with
 * PRIVATE_FACADE and RELEASE for each release. With RELEASE alone, it is the whole of a thin
 * library, whose callers find every other function in libpapi.so.7.2.
 */
#include "compat/facade.h"

#if defined(PRIVATE_FACADE)
#define FACADE PRIVATE_FACADE
#define IS_EXPORTED 0
#else
#define FACADE exported_facade
#define IS_EXPORTED 1
#endif

extern struct facade FACADE;

#if IS_EXPORTED && defined(RELEASE)
#define ADAPTERS papillon_adapters_1(&FACADE)

/* This runs after the library's callers are relocated, and before their own constructors. */
__attribute__((constructor)) static void announce(void)
{
    papillon_adapters_1(&FACADE);
}
#else
#define ADAPTERS (&adapters)
#endif

#ifndef RELEASE
#define RELEASE PAPI_VER_CURRENT
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists. */
#if IS_EXPORTED
#define EXPORT(type, spelling, name, parameters)                                                   \
    type spelling parameters __attribute__((visibility("default"), alias("entry_" #name)));
#else
#define EXPORT(type, spelling, name, parameters)
#endif

#define THIS_CALL(name)                                                                            \
    &(struct call)                                                                                 \
    {                                                                                              \
        &FACADE, ID_##name, (uintptr_t)__builtin_return_address(0)                                 \
    }

#define C_CALL(type, name, parameters, arguments)                                                  \
    static type entry_##name parameters                                                            \
    {                                                                                              \
        return ADAPTERS->name(THIS_CALL(name), UNPACK arguments);                                  \
    }                                                                                              \
    EXPORT(type, name, name, parameters)

#if HAS_FORTRAN
#define EXPORT_FORTRAN(spelling, name, parameters) EXPORT(void, spelling, name, parameters)
#else
#define EXPORT_FORTRAN(spelling, name, parameters)
#endif

#define FORTRAN_CALL(name, capitals, parameters, arguments)                                        \
    static void entry_##name parameters                                                            \
    {                                                                                              \
        ADAPTERS->name(THIS_CALL(name), UNPACK arguments);                                         \
    }                                                                                              \
    EXPORT_FORTRAN(name, name, parameters)                                                         \
    EXPORT_FORTRAN(name##_, name, parameters)                                                      \
    EXPORT_FORTRAN(name##__, name, parameters)                                                     \
    EXPORT_FORTRAN(capitals, name, parameters)
#include "compat/calls.inc"
#undef C_CALL
#undef FORTRAN_CALL
/* NOLINTEND(bugprone-macro-parentheses) */

struct facade FACADE = {
    .release = RELEASE,
    .is_exported = IS_EXPORTED,
#define C_CALL(type, name, parameters, arguments) .entries[ID_##name] = (entry_point *)entry_##name,
#define FORTRAN_CALL(name, capitals, parameters, arguments) C_CALL(, name, , )
#include "compat/calls.inc"
};
