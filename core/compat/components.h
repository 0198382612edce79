/* PAPI_component_info_t as the releases before 7.2 lay it out. */
#ifndef COMPAT_COMPONENTS_H
#define COMPAT_COMPONENTS_H

#include <papi.h>

/* Returns a copy in the release's layout, which stays in its place for good, or NULL on failure. */
const PAPI_component_info_t *components_describe(int component, int release);

#endif
