#include "cli/profiling/symbols/points.h"

#include <stdlib.h>

#include "cli/support/basics.h"

bool points_begin(struct points *points, size_t site_count)
{
    enum { ROOM_FOR_OTHER_POINTS = 256 };
    *points = (struct points){.capacity = site_count + ROOM_FOR_OTHER_POINTS};
    points->items = calloc(points->capacity, sizeof *points->items);
    return points->items;
}

bool points_add(struct points *points, uint64_t address, uint32_t site)
{
    if (!RESERVE(points->items, points->capacity, points->count + 1))
        return false;
    points->items[points->count++] =
        (struct point){.address = address, .site = site, .scope = NO_INDEX, .instance = NO_INDEX};
    return true;
}

/*
 * A radix sort, since there may be a million, and qsort makes their naming a third slower. It
 * passes over the digits in which all agree.
 */
bool points_sort(struct points *points)
{
    enum { DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };
    uint64_t differing = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < points->count; i++) {
        differing |= points->items[i].address ^ points->items[0].address;
        is_sorted &= points->items[i - 1].address <= points->items[i].address;
    }
    if (is_sorted)
        return true;
    struct point *from = points->items, *to = calloc(points->capacity, sizeof *to);
    if (!to)
        return false;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < points->count; i++)
            starts[(from[i].address >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < points->count; i++)
            to[starts[(from[i].address >> shift) % DIGITS]++] = from[i];
        struct point *spare = from;
        from = to;
        to = spare;
    }
    free(to);
    points->items = from;
    return true;
}

size_t count_up_to(const void *array, size_t count, size_t element_size, uint64_t address)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)array + middle * element_size) <= address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

size_t points_from(const struct points *points, uint64_t address)
{
    return address ? count_up_to(points->items, points->count, sizeof *points->items, address - 1)
                   : 0;
}
