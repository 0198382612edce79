/* How much more memory this process may take. */
#ifndef CLI_MEMORY_FREE_MEMORY_H
#define CLI_MEMORY_FREE_MEMORY_H

#include <stdint.h>

struct mem_room {
    uint64_t bytes;    /* UINT64_MAX if no limit is known */
    const char *limit; /* the tightest one, for a message */
};

struct mem_room mem_room(void);

/* A figure in kB from a file such as /proc/meminfo, as bytes. */
uint64_t mem_kernel_figure(const char *path, const char *key, uint64_t fallback);

#endif
