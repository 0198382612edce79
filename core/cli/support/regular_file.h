/* For paths that a program or its debugging data names, and that may lead to anything. */
#ifndef CLI_SUPPORT_REGULAR_FILE_H
#define CLI_SUPPORT_REGULAR_FILE_H

#include <sys/stat.h>

/* Opens nothing but a regular file, and never waits. Gives -1 and errno, which may be ENODEV. */
int open_regular_file(const char *path, int flags, struct stat *status);

#endif
