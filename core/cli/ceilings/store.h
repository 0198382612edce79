/* Keeps ceilings in the user's cache folder, in a file for each kind of machine and of team. */
#ifndef CLI_CEILINGS_STORE_H
#define CLI_CEILINGS_STORE_H

#include <limits.h>

#include "cli/ceilings/record.h"

enum { MACHINE_TEXT_SIZE = 1024 };

struct ceilings_store {
    uint32_t threads;
    char machine[MACHINE_TEXT_SIZE]; /* what the ceilings depend on; equal on identical nodes */
    char path[PATH_MAX];             /* "" if the user has no such folder */
};

void ceilings_store_locate(const int *cpus, uint32_t threads, struct ceilings_store *store);

/* A file that is missing, damaged or of another format counts as none. */
bool ceilings_store_read(const struct ceilings_store *store, struct ceilings_record *record);

/* A reader sees the old file or the new one, whole. After a failure, see error_sentence. */
bool ceilings_store_write(const struct ceilings_store *store, const struct ceilings_record *record);

#endif
