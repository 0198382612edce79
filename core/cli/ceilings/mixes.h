/* The mixes of reading and writing that real loops have, and the bytes that count for each. */
#ifndef CLI_CEILINGS_MIXES_H
#define CLI_CEILINGS_MIXES_H

#include <stdbool.h>
#include <stdint.h>

#include "cli/memory/kernels.h"

enum { MIX_COUNT = 10 };

struct mix {
    const char *name;
    mem_kernel *kernel;
    unsigned streams; /* into which it divides its working set */
    unsigned loaded;  /* the first so many of them */
    enum { STORES_NOTHING, STORES_LAST, STREAMS_LAST } stores; /* streaming goes past the caches */
};

void list_mixes(const struct mem_vectors *vectors, struct mix mixes[MIX_COUNT]);

/* The memory is aligned to MEM_BLOCK, and the size gives each stream at least that much. */
void mix_run(const struct mix *mix, char *memory, size_t size, size_t passes);

/* Of one pass: what its loads and stores move, and what a cache that it outgrows has to. */
uint64_t mix_accessed_bytes(const struct mix *mix, size_t size);
uint64_t mix_line_bytes(const struct mix *mix, size_t size);

#endif
