#include "cli/launch/region_files.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/launch/scratch.h"
#include "cli/support/basics.h"
#include "cli/support/mpi_wrapper.h"
#include "cli/ui/command.h"
#include "system/environment.h"

static bool is_set(const char *variable)
{
    return environment_text(variable);
}

static bool set(const char *variable, const char *value)
{
    return setenv(variable, value, true) == 0 || REFUSE_NO_MEMORY();
}

bool region_files_choose_events(const char *names, bool needs_multiplexing)
{
    if (is_set("PAPI_EVENTS"))
        return true;
    return (!*names || set("PAPI_EVENTS", names)) &&
           (is_set("PAPI_MULTIPLEX") || !needs_multiplexing || set("PAPI_MULTIPLEX", "1"));
}

bool region_files_prepare(struct region_files *files)
{
    files->names_runs = !is_set("PAPILLON_RUN_ID");
    if (!offer_mpi_wrapper())
        return false;
    files->list = scratch_create();
    if (!files->list)
        complain("regions will not be shown, as it %s", error_sentence());
    return !files->list || set("PAPILLON_REGION_LIST", files->list);
}

bool region_files_begin_run(const struct region_files *files, size_t repeat)
{
    /* If the program has removed the list, nobody can add to it. */
    if (files->list && truncate(files->list, 0) != 0 && errno != ENOENT)
        return REFUSE("cannot empty %.300s: %s.", files->list, strerror(errno));
    /* The widths are fixed, since the size of the environment moves simulated counts. */
    char name[64];
    if (files->launch.kind != LAUNCH_NONE) {
        /* The other ranks' papi stat must arrive at the same run. */
        snprintf(name, sizeof name, "%06zu", repeat);
        return set("PAPILLON_REPEAT", name);
    }
    /* As separate runs, the programs of one script would move each other's files aside. */
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(name, sizeof name, LAUNCH_DEFAULT_ID_PREFIX "%08x%08x%08x", (unsigned)getpid(),
             (unsigned)now.tv_sec, (unsigned)now.tv_nsec);
    return !files->names_runs || set("PAPILLON_RUN_ID", name);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* A process lists its file each time that it writes it. */
static void drop_repeats(struct region_files *files)
{
    if (files->count == 0)
        return;
    qsort(files->paths, files->count, sizeof *files->paths, compare_paths);
    size_t kept = 1;
    for (size_t i = 1; i < files->count; i++) {
        if (strcmp(files->paths[i], files->paths[kept - 1]) == 0)
            free(files->paths[i]);
        else
            files->paths[kept++] = files->paths[i];
    }
    files->count = kept;
}

static bool has_inode(const char *path, uintmax_t inode)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_ino == inode;
}

/* Looks for the path's file in the folders of a directory, which is a way on from its start. */
static char *find_below(const char *path, const char *start_end, const char *way, uintmax_t inode)
{
    const char *name = strrchr(path, '/');
    char *parent;
    if (!start_end || asprintf(&parent, "%.*s%s", (int)(start_end - path), path, way) < 0)
        return NULL;
    DIR *siblings = opendir(parent);
    char *found = NULL;
    for (const struct dirent *entry; siblings && !found && (entry = readdir(siblings));) {
        char candidate[PATH_MAX];
        snprintf(candidate, sizeof candidate, "%s%s%s", parent, entry->d_name, name);
        if (has_inode(candidate, inode))
            found = strdup(candidate);
    }
    if (siblings)
        closedir(siblings);
    free(parent);
    return found;
}

/* Another job may have moved it beside its directory, beside a link's target, or inside. */
static char *find_moved(const char *path, uintmax_t inode)
{
    const char *name = strrchr(path, '/');
    char *found =
        name ? find_below(path, memrchr(path, '/', (size_t)(name - path)), "/", inode) : NULL;
    found = found ? found : find_below(path, name, "/../", inode);
    return found ? found : find_below(path, name, "/", inode);
}

/* An entry is an inode, a space and a path. */
static bool take_entry(struct region_files *files, const char *entry)
{
    char *path;
    const uintmax_t inode = strtoumax(entry, &path, 10);
    path += *path == ' ';
    if (!RESERVE(files->paths, files->capacity, files->count + 1))
        return false;
    char *found = has_inode(path, inode) ? strdup(path) : find_moved(path, inode);
    if (found)
        files->paths[files->count++] = found;
    else
        complain("the regions in %s are gone, or were replaced", path);
    return true;
}

bool region_files_collect(struct region_files *files)
{
    if (!files->list)
        return true;
    FILE *stream = fopen(files->list, "re");
    if (!stream)
        return REFUSE("cannot read the list of region files, %.300s: %s.", files->list,
                      strerror(errno));
    char *entry = NULL;
    size_t room = 0;
    bool is_whole = true;
    while (is_whole && getdelim(&entry, &room, '\0', stream) > 0)
        is_whole = take_entry(files, entry);
    is_whole = is_whole && (feof(stream) || REFUSE_NO_MEMORY());
    free(entry);
    fclose(stream);
    drop_repeats(files);
    return is_whole;
}

void region_files_free(struct region_files *files)
{
    scratch_remove(files->list);
    for (size_t i = 0; i < files->count; i++)
        free(files->paths[i]);
    free(files->paths);
}
