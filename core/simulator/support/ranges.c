#include "simulator/support/ranges.h"

#include <string.h>

#include "simulator/support/host.h"
#include "simulator/support/kernel.h"

static size_t first_ending_after(const struct ranges *ranges, uint64_t address)
{
    size_t low = 0;
    for (size_t high = ranges->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (ranges->list[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void make_room(struct ranges *ranges)
{
    if (ranges->count < ranges->capacity)
        return;
    const size_t size = ranges->capacity * sizeof *ranges->list;
    const size_t new_size = size ? 2 * size : PAGE_BYTES;
    struct range *list = memory_insist(new_size);
    if (size)
        memcpy(list, ranges->list, size);
    memory_release(ranges->list, size);
    ranges->list = list;
    ranges->capacity = new_size / sizeof *list;
}

void ranges_assign(struct ranges *ranges, struct range range, bool is_member)
{
    if (range.begin >= range.end || (!is_member && !ranges_overlap(ranges, range)))
        return;
    make_room(ranges);

    /* The ranges from first to before last overlap or touch it, and make way for the pieces. */
    const size_t first = range.begin ? first_ending_after(ranges, range.begin - 1) : 0;
    size_t last = first;
    while (last < ranges->count && ranges->list[last].begin <= range.end)
        last++;
    struct range whole = range;
    if (first < last && ranges->list[first].begin < whole.begin)
        whole.begin = ranges->list[first].begin;
    if (first < last && ranges->list[last - 1].end > whole.end)
        whole.end = ranges->list[last - 1].end;

    struct range pieces[2];
    size_t count = 0;
    if (is_member)
        pieces[count++] = whole;
    if (!is_member && whole.begin < range.begin)
        pieces[count++] = (struct range){whole.begin, range.begin};
    if (!is_member && range.end < whole.end)
        pieces[count++] = (struct range){range.end, whole.end};
    memmove(ranges->list + first + count, ranges->list + last,
            (ranges->count - last) * sizeof *pieces);
    memcpy(ranges->list + first, pieces, count * sizeof *pieces);
    ranges->count += count - (last - first);
}

bool ranges_overlap(const struct ranges *ranges, struct range range)
{
    const size_t index = first_ending_after(ranges, range.begin);
    return index < ranges->count && ranges->list[index].begin < range.end;
}

bool ranges_contain(const struct ranges *ranges, uint64_t address, uint64_t *end)
{
    const size_t index = first_ending_after(ranges, address);
    if (index == ranges->count)
        return false;
    const struct range *range = &ranges->list[index];
    const bool is_member = range->begin <= address;
    const uint64_t change = is_member ? range->end : range->begin;
    if (change < *end)
        *end = change;
    return is_member;
}
