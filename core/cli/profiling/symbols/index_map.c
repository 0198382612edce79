#include "cli/profiling/symbols/index_map.h"

#include <stdlib.h>

struct map_slot {
    struct map_key key;
    uint32_t index;
    bool is_used;
};

static struct map_slot *slot_of(const struct index_map *map, struct map_key key)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t mixed = key.first * odd + key.second;
    for (size_t i = (size_t)((mixed ^ mixed >> 32) * odd >> 32);; i++) {
        struct map_slot *slot = &map->slots[i & (map->slot_count - 1)];
        if (!slot->is_used || (slot->key.first == key.first && slot->key.second == key.second))
            return slot;
    }
}

uint32_t map_get(const struct index_map *map, struct map_key key)
{
    const struct map_slot *slot = map->slots ? slot_of(map, key) : NULL;
    return slot && slot->is_used ? slot->index : NO_INDEX;
}

static bool keep_half_of_slots_free(struct index_map *map)
{
    enum { FIRST_SLOT_COUNT = 128 };
    if (2 * map->count < map->slot_count)
        return true;
    struct index_map grown = *map;
    grown.slot_count = map->slot_count ? 2 * map->slot_count : FIRST_SLOT_COUNT;
    grown.slots = calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->slot_count; i++)
        if (map->slots[i].is_used)
            *slot_of(&grown, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

bool map_put(struct index_map *map, struct map_key key, uint32_t index)
{
    if (!keep_half_of_slots_free(map))
        return false;
    struct map_slot *slot = slot_of(map, key);
    map->count += !slot->is_used;
    *slot = (struct map_slot){key, index, true};
    return true;
}

void map_free(struct index_map *map)
{
    free(map->slots);
    *map = (struct index_map){0};
}
