#include "cli/ceilings/mixes.h"

#include <string.h>

void list_mixes(const struct mem_vectors *vectors, struct mix mixes[MIX_COUNT])
{
    const struct mix all[MIX_COUNT] = {
        {"read", vectors->read, 1, 1, STORES_NOTHING},
        {"read four", vectors->read_four, 4, 4, STORES_NOTHING},
        {"write", vectors->write, 1, 0, STORES_LAST},
        {"update", vectors->copy, 1, 1, STORES_LAST},
        {"copy", vectors->copy, 2, 1, STORES_LAST},
        {"daxpy", vectors->triad, 2, 2, STORES_LAST},
        {"triad", vectors->triad, 3, 2, STORES_LAST},
        {"nontemporal write", vectors->write_nontemporal, 1, 0, STREAMS_LAST},
        {"nontemporal copy", vectors->copy_nontemporal, 2, 1, STREAMS_LAST},
        {"nontemporal triad", vectors->triad_nontemporal, 3, 2, STREAMS_LAST},
    };
    memcpy(mixes, all, sizeof all);
}

static size_t stream_bytes(const struct mix *mix, size_t size)
{
    return size / mix->streams / MEM_BLOCK * MEM_BLOCK;
}

void mix_run(const struct mix *mix, char *memory, size_t size, size_t passes)
{
    const size_t bytes = stream_bytes(mix, size);
    mix->kernel(memory + (mix->streams - 1) * bytes, memory, bytes, passes);
    mem_finish_stores();
}

uint64_t mix_accessed_bytes(const struct mix *mix, size_t size)
{
    return stream_bytes(mix, size) * (mix->loaded + (mix->stores != STORES_NOTHING));
}

/* An ordinary store fetches its line first, unless a load has. */
uint64_t mix_line_bytes(const struct mix *mix, size_t size)
{
    return stream_bytes(mix, size) * (mix->streams + (mix->stores == STORES_LAST));
}
