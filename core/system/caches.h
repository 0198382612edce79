/* The CPU caches that the kernel reports. */
#ifndef SYSTEM_CACHES_H
#define SYSTEM_CACHES_H

#include <stddef.h>
#include <stdint.h>

enum cache_kind { CACHE_DATA, CACHE_INSTRUCTION, CACHE_UNIFIED };

/* A number that the kernel does not give is 0: on many Arm machines, all but the level. */
struct host_cache {
    int level;
    enum cache_kind kind;
    uint64_t size; /* bytes, of one instance */
    uint32_t ways;
    uint32_t line;
};

enum { MAX_HOST_CACHES = 16 };

/* Lists a CPU's caches in the kernel's order, which is by level, and returns their number. */
size_t host_caches(int cpu, struct host_cache caches[MAX_HOST_CACHES]);
/* The CPUs that share this one's data cache of a level, as in "0-3,8", or "" if that is unknown. */
void host_cache_sharers(int cpu, int level, char *list, size_t size);

#endif
