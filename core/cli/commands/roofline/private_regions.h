/*
 * The region files of one run, in a folder of their own, so that they leave the user's alone. After
 * a failure, error_sentence has the cause.
 */
#ifndef CLI_ROOFLINE_PRIVATE_REGIONS_H
#define CLI_ROOFLINE_PRIVATE_REGIONS_H

#include "cli/launch/region_files.h"

/* It begins zeroed. */
struct private_regions {
    char *folder;
    struct region_files files;
};

/* Sets the environment, whatever the user has set. The events are as PAPI_EVENTS takes them. */
bool private_regions_prepare(struct private_regions *regions, const char *events, bool multiplexes);
/* Removes the files, too. */
void private_regions_free(struct private_regions *regions);

#endif
