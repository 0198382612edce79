#include "simulator/process/own_path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include "simulator/process/mappings.h"
#include "simulator/support/guest.h"
#include "simulator/support/host.h"
#include "simulator/support/kernel.h"

static char program_path[PATH_MAX];
static struct stat program_status;
static const char *own_engine_path;

/* The launcher gives the engine's whole path, and each engine hands that on. */
const char *engine_path(void)
{
    if (!own_engine_path)
        own_engine_path = pointer_to(getauxval(AT_EXECFN));
    return own_engine_path;
}

void own_path_initialise(int file)
{
    static char copy[PATH_MAX];
    host_format(copy, sizeof copy, "%s", engine_path());
    own_engine_path = copy;
    path_of_file(file, program_path);
    KERNEL(fstat, file, &program_status);
}

static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    const bool is_there = strncmp(*text, prefix, length) == 0;
    *text += is_there ? length : 0;
    return is_there;
}

/* Whether the path is that of this file in the process's folder in /proc, or in a thread's. */
static bool names_own(const char *path, const char *name)
{
    if (!skip(&path, "/proc/"))
        return false;
    char id[32];
    host_format(id, sizeof id, "%d/", (int)KERNEL(getpid, 0));
    if (!skip(&path, "self/") && !skip(&path, "thread-self/") && !skip(&path, id))
        return false;
    if (skip(&path, "task/")) {
        path += strspn(path, "0123456789");
        skip(&path, "/");
    }
    return strcmp(path, name) == 0;
}

static bool is_own_link(const char *path)
{
    return *program_path && names_own(path, "exe");
}

const char *own_path(void)
{
    return program_path;
}

const char *own_path_resolve(const char *path)
{
    struct stat status = {.st_ino = 0};
    if (!is_own_link(path))
        return path;
    KERNEL(stat, program_path, &status);
    if (status.st_dev == program_status.st_dev && status.st_ino == program_status.st_ino)
        return program_path;
    complain("%s leads nowhere, since the program's file is no longer at %.600s.", path,
             program_path);
    return "";
}

static bool is_own_memory(const char *path, int64_t file)
{
    const char *slash = strrchr(path, '/');
    if (strcmp(slash ? slash + 1 : path, "mem") != 0)
        return false;
    char target[PATH_MAX] = "";
    path_of_file(file, target);
    return names_own(target, "mem");
}

/* The place of the path among the arguments, and of the flag that keeps a link from being followed.
 */
static const struct path_call {
    int64_t number;
    int path;
    int flags;
    uint64_t stays_at_link;
} calls[] = {{SYS_open, 0, 1, O_NOFOLLOW},
             {SYS_openat, 1, 2, O_NOFOLLOW},
             {SYS_stat, 0, 0, 0},
             {SYS_newfstatat, 1, 3, AT_SYMLINK_NOFOLLOW},
             {SYS_statx, 1, 2, AT_SYMLINK_NOFOLLOW}};

static const struct path_call *find_call(int64_t number)
{
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        if (calls[i].number == number)
            return &calls[i];
    return NULL;
}

bool own_path_concerns(int64_t number)
{
    return find_call(number);
}

/* Programs count on the rest of the buffer staying as it was, so the kernel must not write to it.
 */
int64_t own_path_read_link(int64_t number, const uint64_t arguments[6])
{
    const uint64_t *named = number == SYS_readlinkat ? arguments + 1 : arguments;
    const char *path = pointer_to(named[0]);
    if (guest_length(named[0], 1) < 0 || !is_own_link(path))
        return kernel_call(number, arguments);
    /* Writing one byte tries the other arguments. */
    const int64_t result = KERNEL(readlink, path, named[1], (int)named[2] > 0);
    if (is_error(result))
        return result;
    const size_t length = strnlen(program_path, (uint32_t)named[2]);
    memcpy(pointer_to(named[1]), program_path, length);
    return (int64_t)length;
}

int64_t own_path_correct(int64_t number, const uint64_t arguments[6], int64_t result)
{
    const struct path_call *call = find_call(number);
    /* Once the call has succeeded, its path is safe to read. */
    const char *path = pointer_to(arguments[call->path]);
    if (is_error(result) || !path)
        return result;
    const bool opens = number == SYS_open || number == SYS_openat;
    if (opens && (arguments[call->flags] & O_ACCMODE) != O_RDONLY && is_own_memory(path, result))
        mappings_distrust_all();
    if (!is_own_link(path) || (arguments[call->flags] & call->stays_at_link))
        return result;

    if (opens)
        KERNEL(close, result);
    uint64_t corrected[6];
    memcpy(corrected, arguments, sizeof corrected);
    const char *own_file = own_path_resolve(path);
    corrected[call->path] = (uint64_t)own_file;
    return *own_file ? kernel_call(number, corrected) : -ENOENT;
}
