#include "simulator/process/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>

#include "simulator/process/exec.h"
#include "simulator/process/program.h"
#include "simulator/support/host.h"

enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127 };

/* The place before the arguments is free, for the shell that runs a script with no "#!". */
static int64_t execute(struct thread *thread, char *path, char **arguments, char **environment)
{
    static char shell[] = _PATH_BSHELL;
    const int64_t result =
        exec_program(thread, KERNEL_WORDS(AT_FDCWD, path, arguments, environment, 0, 0, 0));
    if (result != -ENOEXEC)
        return result;
    arguments[-1] = shell;
    arguments[0] = path;
    return exec_program(thread, KERNEL_WORDS(AT_FDCWD, shell, arguments - 1, environment, 0, 0, 0));
}

static int64_t search(struct thread *thread, char **arguments, char **environment)
{
    const char *name = arguments[0];
    if (!*name || strchr(name, '/'))
        return execute(thread, arguments[0], arguments, environment);
    const char *folders = getenv("PATH");
    int64_t error = -ENOENT;
    for (const char *folder = folders ? folders : _PATH_DEFPATH;; folder++) {
        const int length = (int)strcspn(folder, ":");
        char path[PATH_MAX + 1];
        host_format(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name);
        const int64_t result = execute(thread, path, arguments, environment);
        /* A folder that cannot be searched does not make the program exist. */
        if (result == -EACCES)
            error = KERNEL(access, path, F_OK) == 0 ? result : error;
        else if (result != -ENOENT && result != -ENOTDIR)
            return result;
        folder += length;
        if (!*folder)
            return error;
    }
}

int launch(struct thread *thread, char **command, char **environment, int error_channel)
{
    /* The same addresses on every run give the same counts. Some containers forbid this. */
    enum { QUERY = -1 };
    KERNEL(personality, KERNEL(personality, (uint32_t)QUERY) | ADDR_NO_RANDOMIZE);
    KERNEL(fcntl, error_channel, F_SETFD, FD_CLOEXEC);

    const char *name = command[0];
    const int error = (int)-search(thread, command, environment);
    if (error_channel >= 0)
        KERNEL(write, error_channel, &error, sizeof error);
    else if (-error != PROGRAM_REFUSED)
        complain("%.600s: %s", name, error == ENOENT ? "command not found" : strerror(error));
    if (-error == PROGRAM_REFUSED)
        return STATUS_REFUSED;
    return error == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
}
