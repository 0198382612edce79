#include "cli/profiling/sampling/address_space.h"

#include <string.h>

#include "cli/support/basics.h"

static size_t first_ending_after(const struct address_space *space, uint64_t address)
{
    size_t low = 0;
    for (size_t high = space->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (space->mappings[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool address_space_map(struct address_space *space, struct mapping added)
{
    if (!RESERVE(space->mappings, space->capacity, space->count + 2))
        return false;
    struct mapping *all = space->mappings;
    const size_t first = first_ending_after(space, added.start);
    size_t end = first;
    while (end < space->count && all[end].start < added.end)
        end++;

    /* These take the place of those that it overlaps. */
    struct mapping pieces[3];
    size_t count = 0;
    if (first < end && all[first].start < added.start) {
        pieces[count] = all[first];
        pieces[count++].end = added.start;
    }
    pieces[count++] = added;
    if (first < end && all[end - 1].end > added.end) {
        pieces[count] = all[end - 1];
        pieces[count].offset += added.end - pieces[count].start;
        pieces[count++].start = added.end;
    }
    memmove(all + first + count, all + end, (space->count - end) * sizeof *all);
    memcpy(all + first, pieces, count * sizeof *all);
    space->count = space->count - (end - first) + count;
    return true;
}

const struct mapping *address_space_find(const struct address_space *space, uint64_t address)
{
    const size_t i = first_ending_after(space, address);
    return i < space->count && space->mappings[i].start <= address ? &space->mappings[i] : NULL;
}

bool address_space_copy(struct address_space *copy, const struct address_space *space)
{
    if (!RESERVE(copy->mappings, copy->capacity, space->count))
        return false;
    for (copy->count = 0; copy->count < space->count; copy->count++)
        copy->mappings[copy->count] = space->mappings[copy->count];
    return true;
}
