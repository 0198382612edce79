/* libpfm4 reads the type of a PMU from the real /sys. This answers in the fake kernel's place. */
#include <dlfcn.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "support/fake/fake_kernel.h"

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
FILE *fopen(const char *path, const char *mode)
{
    static char types[][2][16] = {{"cpu_core", "4"}, {"cpu_atom", "10"}, {"uncore_*", "20"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        char pattern[sizeof PMUS + sizeof types];
        snprintf(pattern, sizeof pattern, PMUS "%s/type", types[i][0]);
        if (fnmatch(pattern, path, 0) == 0)
            return fmemopen(types[i][1], strlen(types[i][1]), "r");
    }
    FILE *(*real)(const char *, const char *);
    void *address = dlsym(RTLD_NEXT, "fopen");
    memcpy(&real, &address, sizeof real);
    return real(path, mode);
}
