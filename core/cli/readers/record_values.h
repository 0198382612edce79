/* Adds the values of a thread's records to a profile. */
#ifndef CLI_READERS_RECORD_VALUES_H
#define CLI_READERS_RECORD_VALUES_H

#include "cli/readers/losses.h"
#include "cli/readers/records.h"

/* How far the adding has come in one call path. They begin zeroed, one for each node. */
struct path_progress {
    size_t row;
    /* The rest are of the latest thread. */
    size_t record_count;
    int64_t calls, calls_added, largest_batch;
};

/*
 * The thread belongs to the profile's latest worker, whose rows begin with that root. A value that
 * cannot be added makes its record's calls uncounted, and is marked as lost.
 */
bool record_values_add(struct profile *profile, const struct file_thread *thread, size_t root,
                       struct path_progress *paths, struct lost_values *lost);

#endif
