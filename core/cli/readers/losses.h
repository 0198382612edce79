/* What the reading leaves out of a file that is otherwise sound, and the notes that say so. */
#ifndef CLI_READERS_LOSSES_H
#define CLI_READERS_LOSSES_H

#include "cli/model/profile.h"

/* Why some calls are missing from each quantity. It begins zeroed. */
struct lost_values {
    bool is_unreadable[MAX_QUANTITIES];
    bool overflows[MAX_QUANTITIES];
};

/* These fail only for lack of memory. */
bool note_loss(struct profile *profile, const char *subject, const char *text);
bool note_lost_values(struct profile *profile, const struct lost_values *lost);
/* Takes the profile's last quantity out of it, for the cause in error_sentence. */
bool leave_out_last_event(struct profile *profile);

#endif
