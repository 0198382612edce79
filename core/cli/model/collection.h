/* Region files, sorted into their jobs. */
#ifndef CLI_MODEL_COLLECTION_H
#define CLI_MODEL_COLLECTION_H

#include <sys/types.h>

#include "cli/model/job.h"

/* What tells that two paths lead to one file. */
struct file_identity {
    dev_t device;
    ino_t inode;
};

struct bad_file {
    char *path, *problem;
};

/* It begins zeroed but for the first four members. */
struct collection {
    const char *wanted_job; /* an id, or NULL for all */
    bool keeps_each_process;
    bool is_flat;         /* its profiles are flattened before they are added */
    bool takes_functions; /* the JSON of `papi profile` */
    struct job *jobs;
    size_t job_count, job_capacity;
    struct bad_file *bad_files;
    size_t bad_file_count, bad_file_capacity;
    struct name_tree job_ids; /* node N is job N - 1 */
    struct name_tree identities;
};

/*
 * These two fail only for lack of memory, and the collection is then fit only to be freed. The
 * profile loses the events that clash with its job's.
 */
bool collection_add(struct collection *collection, const char *path, struct file_identity file,
                    struct profile *profile);
bool collection_add_bad_file(struct collection *collection, const char *path, const char *problem);

/* Whether the path leads to one of the region files that were added. */
bool collection_holds(const struct collection *collection, const char *path);
void collection_free(struct collection *collection);

#endif
