/* A scratch folder, and a made-up /sys and /proc in it, for the tests of papi mem and the ceilings.
 */
#ifndef TESTS_MEM_RECORDED_MACHINE_H
#define TESTS_MEM_RECORDED_MACHINE_H

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/testing.h"

static char scratch[64];

/* For cmocka's setup and teardown. The folder is the root of the machine, and the user's cache. */
static inline int make_scratch(void **state)
{
    snprintf(scratch, sizeof scratch, "/tmp/papillon-test-XXXXXX");
    return !mkdtemp(scratch) || setenv("PAPILLON_SYSROOT", scratch, 1) ||
           setenv("XDG_CACHE_HOME", scratch, 1) || unsetenv("PAPILLON_CEILINGS");
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *walk)
{
    return remove(path);
}

static inline int remove_scratch(void **state)
{
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, make_scratch, remove_scratch)

/* Writes a file in the folder, and returns its path, which lasts until the next call. */
__attribute__((format(printf, 2, 3))) static inline const char *record(const char *text,
                                                                       const char *format, ...)
{
    static char path[PATH_MAX];
    const int root = snprintf(path, sizeof path, "%s/", scratch);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + root, sizeof path - (size_t)root, format, arguments);
    va_end(arguments);
    for (char *slash = path + root; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

#endif
