/* Passes PAPI_write's values to the sources of a set's writable events. */
#ifndef SETS_WRITABLE_H
#define SETS_WRITABLE_H

#include "sets/state.h"

bool writable_has_any(const struct event_set *set);
/* Writes all of them or none. There is a value for each event of the set. */
int writable_write(const struct event_set *set, const long long *values);

#endif
