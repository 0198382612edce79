/* Loads one region file from the disk. */
#ifndef CLI_READERS_REGION_FILE_H
#define CLI_READERS_REGION_FILE_H

#include <sys/types.h>

#include "cli/model/profile.h"
#include "cli/readers/document.h"

struct region_file {
    int descriptor;
    size_t size;
    dev_t device;
    ino_t inode;
};

/* Refuses what is too large, or no regular file. */
bool region_file_open(struct region_file *file, const char *path);
/*
 * Closes the file, too. One of upstream's gets its folder as its job, and its rank from its name.
 * So does the profile of a rank, while any other profile is a job by itself.
 */
bool region_file_load(const struct region_file *file, const char *path, struct profile *profile);
/* Closes the file too, and gives its JSON. */
bool region_file_load_document(const struct region_file *file, struct document *document);
/* Whether it is named as PAPI 6.0 does where it knows no rank, such as "rank_HE6qkU". */
bool region_file_has_random_name(const char *path);

#endif
