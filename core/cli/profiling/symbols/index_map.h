/*
 * A hash table from a pair of numbers or pointers to an index. With tsearch in its place, naming a
 * large program takes 15% longer.
 */
#ifndef CLI_PROFILING_SYMBOLS_INDEX_MAP_H
#define CLI_PROFILING_SYMBOLS_INDEX_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX
#define MAP_KEY(first, second) ((struct map_key){(uintptr_t)(first), (uintptr_t)(second)})

struct map_key {
    uintptr_t first, second;
};

/* It begins zeroed. */
struct index_map {
    struct map_slot *slots;
    size_t count, slot_count;
};

/* Gives NO_INDEX for a key that is not there. */
uint32_t map_get(const struct index_map *map, struct map_key key);
/* Fails only for lack of memory. */
bool map_put(struct index_map *map, struct map_key key, uint32_t index);
void map_free(struct index_map *map);

#endif
