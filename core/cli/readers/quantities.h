/* The quantities of a file that is being read. */
#ifndef CLI_READERS_QUANTITIES_H
#define CLI_READERS_QUANTITIES_H

#include <jansson.h>

#include "cli/model/profile.h"

/* Adds the clocks, and makes room for so many events. */
bool begin_quantities(struct profile *profile, size_t event_count);
/* As a plain count. Returns NULL after refusing. */
struct quantity *add_quantity(struct profile *profile, const char *name);
bool take_label(struct quantity *event, const json_t *definition);

#endif
