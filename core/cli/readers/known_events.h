/* What the library says of the events in files that have no descriptors. It is asked once for each.
 */
#ifndef CLI_READERS_KNOWN_EVENTS_H
#define CLI_READERS_KNOWN_EVENTS_H

#include <jansson.h>
#include <papillon.h>
#include <stdbool.h>

/* As descriptor_look_up, for any thread. */
void known_event(papillon_event_t *event, const char *name);
/* Whether PAPI gives doubles for the event that has this descriptor and this definition. */
bool upstream_event_is_real(const papillon_event_t *event, const json_t *definition);

#endif
