#include "simulator/translation/origins.h"

#include <string.h>

#include "simulator/common/profile_file.h"
#include "simulator/support/host.h"
#include "simulator/support/kernel.h"

/* Sorted, and without overlaps. */
static struct piece {
    struct range range;
    struct origin origin;
} * pieces;
static size_t count;
static size_t capacity;

static size_t first_ending_after(uint64_t address)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (pieces[middle].range.end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void insert(size_t index, struct piece piece)
{
    if (count == capacity) {
        const size_t larger = capacity ? 2 * capacity : PAGE_BYTES / sizeof *pieces;
        struct piece *moved = memory_insist(larger * sizeof *pieces);
        if (pieces)
            memcpy(moved, pieces, count * sizeof *pieces);
        memory_release(pieces, capacity * sizeof *pieces);
        pieces = moved;
        capacity = larger;
    }
    memmove(pieces + index + 1, pieces + index, (count++ - index) * sizeof *pieces);
    pieces[index] = piece;
}

/* Returns the index of the first piece from that address on. */
static size_t split_at(uint64_t address)
{
    const size_t index = first_ending_after(address);
    if (index == count || pieces[index].range.begin >= address)
        return index;
    struct piece rest = pieces[index];
    rest.origin.offset += address - rest.range.begin;
    rest.range.begin = pieces[index].range.end = address;
    insert(index + 1, rest);
    return index + 1;
}

void origins_forget(struct range range)
{
    if (count == 0)
        return;
    const size_t first = split_at(range.begin);
    const size_t end = split_at(range.end);
    memmove(pieces + first, pieces + end, (count - end) * sizeof *pieces);
    count -= end - first;
}

void origins_assign(struct range range, struct origin origin)
{
    origins_forget(range);
    if (origin.number != ORIGIN_GENERATED)
        insert(first_ending_after(range.begin), (struct piece){range, origin});
}

struct origin origins_find(uint64_t address, uint64_t *end)
{
    struct origin origin = {ORIGIN_GENERATED, address};
    const size_t index = first_ending_after(address);
    if (index == count)
        return origin;
    const struct piece *piece = &pieces[index];
    const bool is_within = piece->range.begin <= address;
    const uint64_t change = is_within ? piece->range.end : piece->range.begin;
    if (change < *end)
        *end = change;
    if (is_within)
        origin = (struct origin){piece->origin.number,
                                 piece->origin.offset + (address - piece->range.begin)};
    return origin;
}
