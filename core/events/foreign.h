/* Which events have the codes of another CPU than this. */
#ifndef EVENTS_FOREIGN_H
#define EVENTS_FOREIGN_H

#include "events/events.h"

/* As foreign_codes_warning, but it also finds a forced PMU that no event has used yet. */
const char *event_foreign_warning(void);

bool event_is_foreign(int code, const struct definition *definition);

#endif
