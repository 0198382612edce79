/* The values that the reading leaves out of a sound file, and the notes that say so. */
#ifndef CLI_READERS_LOSSES_H
#define CLI_READERS_LOSSES_H

#include "cli/model/profile.h"

/* Why some calls are missing from each quantity. It begins zeroed. */
struct lost_values {
    bool is_unreadable[MAX_QUANTITIES];
    bool overflows[MAX_QUANTITIES];
};

/* Fails only for lack of memory. */
bool note_lost_values(struct profile *profile, const struct lost_values *lost);

#endif
