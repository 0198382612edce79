/* The kernel's generic events that the simulator counts, in any of their spellings. */
#ifndef SOURCES_SIM_GENERIC_NAMES_H
#define SOURCES_SIM_GENERIC_NAMES_H

#include "sources/source.h"

/* Replaces a spelling such as "cpu-cycles:u" by the simulated event's name, and leaves any other.
 */
int generic_names_resolve(const char **name);
/* The generic name of a simulated event, or else its own. */
const char *generic_names_prefer(const char *name);

int generic_names_list(event_visitor *visit, void *context);

#endif
