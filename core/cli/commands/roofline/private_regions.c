#include "cli/commands/roofline/private_regions.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/launch/scratch.h"
#include "cli/support/basics.h"

static bool set(const char *variable, const char *value)
{
    return setenv(variable, value, true) == 0 || REFUSE_NO_MEMORY();
}

static bool make_folder(struct private_regions *regions)
{
    char *path = scratch_create();
    if (!path)
        return false;
    if (unlink(path) == 0 && mkdir(path, S_IRWXU) == 0) {
        regions->folder = path;
        return true;
    }
    (void)REFUSE("cannot create the folder %.300s: %s.", path, strerror(errno));
    free(path);
    return false;
}

bool private_regions_prepare(struct private_regions *regions, const char *events, bool multiplexes)
{
    static const char *const unwanted[] = {"PAPI_REPORT", "PAPILLON_REGION_THREADS",
                                           "PAPILLON_RUN_ID"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        unsetenv(unwanted[i]);
    return make_folder(regions) && set("PAPI_OUTPUT_DIRECTORY", regions->folder) &&
           set("PAPI_EVENTS", events) && set("PAPI_MULTIPLEX", multiplexes ? "1" : "0") &&
           region_files_prepare(&regions->files) && region_files_begin_run(&regions->files, 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void private_regions_free(struct private_regions *regions)
{
    enum { OPEN_FOLDERS = 4 };
    if (regions->folder)
        nftw(regions->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    free(regions->folder);
    region_files_free(&regions->files);
    *regions = (struct private_regions){0};
}
