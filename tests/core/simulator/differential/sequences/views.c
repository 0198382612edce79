#include "views.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HASH_BITS = 23, SIZE = 1 << HASH_BITS };

static bool *views;

bool open_views(const char *program, bool starts_empty)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.views", program);
    const int file = open(path, O_RDWR | (starts_empty ? O_CREAT | O_TRUNC : 0), 0666);
    if (file < 0 || ftruncate(file, SIZE))
        return false;
    views = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return views != MAP_FAILED;
}

void add_view(uint64_t hash)
{
    views[hash >> (64 - HASH_BITS)] = true;
}

bool has_view(uint64_t hash)
{
    return views[hash >> (64 - HASH_BITS)];
}
