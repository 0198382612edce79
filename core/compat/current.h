/* The calls of calls.inc in their forms of PAPI 7.2: those of entry/, renamed by the build. */
#ifndef COMPAT_CURRENT_H
#define COMPAT_CURRENT_H

#include <papillon.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are types and lists. */
#define C_CALL(type, name, parameters, arguments) type current_##name parameters;
#define FORTRAN_CALL(name, capitals, parameters, arguments)
#include "compat/calls.inc"
#undef C_CALL
#undef FORTRAN_CALL

#endif
