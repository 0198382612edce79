/* Groups: events that are the sum, the greatest or the least of others. */
#ifndef SDE_GROUPS_H
#define SDE_GROUPS_H

#include "sde/event.h"

int group_add(papi_handle_t library, const char *name, const char *group, uint32_t operation);

/*
 * Under the lock of changes. A visit to an event also reaches its members, theirs in turn, and the
 * recorder of which it is a view.
 */
void walk_begin(void);
void walk_visit(struct sde_event *event);
bool walk_has_reached(const struct sde_event *event);

#endif
