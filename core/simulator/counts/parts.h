/* Takes parts of the profile's file. Once that is open, this needs no descriptor. */
#ifndef SIMULATOR_COUNTS_PARTS_H
#define SIMULATOR_COUNTS_PARTS_H

#include "simulator/common/profile_file.h"

/* Returns 0 or an error's number. */
int parts_open(const char *path);
/*
 * Maps a new part over the place, and returns its number, or complains and returns NO_PART. The
 * caller holds the code cache's lock.
 */
uint32_t parts_take(void *place);
/* Tells the watcher of a log whose head is complete. */
void parts_publish_log(uint32_t part);

#endif
