/*
 * Finds the release that a call's maker was built for. A caller is the program or one shared
 * object. Its release is the one that it passed to PAPI_library_init, or else that of the library
 * which it was linked with. docs/older-releases.md gives the rules for users.
 */
#ifndef COMPAT_CALLERS_H
#define COMPAT_CALLERS_H

#include "compat/facade.h"

/* Registers the facade of a thin library. */
void callers_add_facade(struct facade *facade);

/* Takes note of the release, which must be served, that a call of PAPI_library_init passes. */
int callers_declare(const struct call *call, int release);

/* Returns the release, or a negative code if the call may be that of two which differ. */
int callers_release(const struct call *call);

#endif
