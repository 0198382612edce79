/* What a program's regions are told through the environment, and the files that they write. */
#ifndef CLI_LAUNCH_REGION_FILES_H
#define CLI_LAUNCH_REGION_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include "system/launcher.h"

struct region_files {
    char *list; /* a file to which each process adds the path of its own, or NULL */
    bool names_runs;
    struct launch launch; /* of this process */
    char **paths;
    size_t count;
    size_t capacity;
};

/* What the user has set stays. After a failure of these, error_sentence has the cause. */
bool region_files_choose_events(const char *names, bool needs_multiplexing);
bool region_files_prepare(struct region_files *files);
/* Forgets the files of the previous run. */
bool region_files_begin_run(const struct region_files *files, size_t repeat);
/* Fills in the paths of the latest run. */
bool region_files_collect(struct region_files *files);
void region_files_free(struct region_files *files);

#endif
