#include "cli/launch/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/support/basics.h"
#include "system/environment.h"

char *scratch_create(void)
{
    const char *chosen = environment_text("TMPDIR");
    if (!chosen)
        chosen = "/tmp";
    /* The program may change its working directory. */
    char *folder = realpath(chosen, NULL);
    char *path = NULL;
    if (folder && asprintf(&path, "%s/papi-stat-XXXXXX", folder) < 0)
        path = NULL;
    const int descriptor = path ? mkstemp(path) : -1;
    if (descriptor >= 0) {
        close(descriptor);
    } else {
        (void)REFUSE("cannot create a file in %.300s: %s. Name another folder with TMPDIR.", chosen,
                     strerror(errno));
        free(path);
        path = NULL;
    }
    free(folder);
    return path;
}

void scratch_remove(char *path)
{
    if (path)
        unlink(path);
    free(path);
}
