/* The addresses of one object that are to be named. They are sorted, and swept as a whole. */
#ifndef CLI_PROFILING_SYMBOLS_POINTS_H
#define CLI_PROFILING_SYMBOLS_POINTS_H

#include "cli/profiling/symbols/index_map.h"

struct point {
    uint64_t address;
    const char *file;  /* or NULL */
    uint32_t line;     /* or 0 */
    uint32_t site;     /* NO_INDEX if the point is only there to learn its function */
    uint32_t scope;    /* the innermost that DWARF knows, or NO_INDEX */
    uint32_t instance; /* or NO_INDEX */
};

struct points {
    struct point *items;
    size_t count, capacity;
};

/* These fail only for lack of memory. */
bool points_begin(struct points *points, size_t site_count);
bool points_add(struct points *points, uint64_t address, uint32_t site);
bool points_sort(struct points *points);
/* Gives the first point at or above the address, or the count. */
size_t points_from(const struct points *points, uint64_t address);

/* Orders two numbers, as qsort wants it. */
#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/* In a sorted array whose elements begin with an address, counts those at or below this one. */
size_t count_up_to(const void *array, size_t count, size_t element_size, uint64_t address);

#endif
