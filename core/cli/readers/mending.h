/* Makes valid JSON of a file that upstream PAPI has printed, which it often is not. */
#ifndef CLI_READERS_MENDING_H
#define CLI_READERS_MENDING_H

#include "system/text.h"

/* NULL unless it has the very blanks that some release prints. They tell where a name ends. */
const struct upstream_layout *upstream_layout_of(struct span text);
/*
 * Escapes the names of regions, drops the comma that is left if the last thread has no regions, and
 * tells an event "cycles" from the clock of that name. Returns a new text, or refuses with NULL.
 */
char *mend_upstream_text(struct span text, const struct upstream_layout *layout, size_t *length);

#endif
