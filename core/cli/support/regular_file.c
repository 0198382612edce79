#include "cli/support/regular_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int open_regular_file(const char *path, int flags, struct stat *status)
{
    /* Merely opening a device can have effects. */
    if (stat(path, status) != 0)
        return -1;
    if (S_ISREG(status->st_mode)) {
        const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | flags);
        if (descriptor < 0 || (fstat(descriptor, status) == 0 && S_ISREG(status->st_mode)))
            return descriptor;
        close(descriptor);
    }
    errno = ENODEV;
    return -1;
}
