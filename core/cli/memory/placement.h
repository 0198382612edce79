/* The CPUs on which threads are measured, and how much of each cache a thread then has. */
#ifndef CLI_MEMORY_PLACEMENT_H
#define CLI_MEMORY_PLACEMENT_H

#include <stdbool.h>

#include "system/caches.h"

enum { MEM_MAX_CPUS = 8192, MEM_FIRST_SHARED_LEVEL = 3 };

enum mem_order {
    MEM_PACKED, /* by number */
    MEM_SPREAD  /* in turn over the packages and their last caches, which gives most bandwidth */
};

struct mem_cpus {
    int numbers[MEM_MAX_CPUS]; /* one of each core comes first, and then their siblings */
    size_t count, core_count;
};

/* Those of the affinity mask. After a failure, error_sentence has the cause. */
bool mem_list_cpus(enum mem_order order, struct mem_cpus *cpus);
/* Sorts a list that is in ascending order, and counts its cores. */
bool mem_order_cpus(enum mem_order order, struct mem_cpus *cpus);

struct mem_cache {
    int level;
    uint64_t size;  /* of one instance, as the system reports it for the first CPU */
    uint64_t share; /* what a thread has if those that share an instance divide it; the largest */
};

struct mem_caches {
    struct mem_cache levels[MAX_HOST_CACHES]; /* the data caches of known size, nearest first */
    size_t count;
    uint64_t line;
};

struct mem_caches mem_read_caches(const int *cpus, size_t threads);

/* How many cores, last caches, memory nodes and packages some CPUs lie in. */
struct mem_spread {
    size_t cores, last_caches, nodes, packages;
};

struct mem_spread mem_count_spread(const int *cpus, size_t threads);

#endif
