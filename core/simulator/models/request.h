/* What one level of the caches asks of the next. It has the form of a record, with two more kinds.
 */
#ifndef SIMULATOR_MODELS_REQUEST_H
#define SIMULATOR_MODELS_REQUEST_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/models/record.h"
#include "simulator/models/site.h"

/*
 * A write or an update asks both for its lines and to make them dirty. Where those are not the same
 * lines, it goes on as a read or an allocation, followed by marks.
 */
enum {
    REQUEST_ALLOCATE = RECORD_KINDS, /* only the lookup of a write */
    REQUEST_MARK,                    /* the line above that has this address became dirty */
    REQUEST_KINDS
};

enum { MAX_LINES_IN_ACCESS = (MAX_RECORDED_SIZE >> SIM_MIN_LINE_BITS) + 1 };

struct requests {
    const uint64_t *next;
    const uint64_t *end;
    struct charges charges; /* from the next on */
};

static inline void requests_skip(struct requests *requests, size_t count)
{
    requests->next += count;
    requests->charges = charges_after(requests->charges, count);
}

/* What a level has passed on for these requests, with the sites of those if they have any. */
static inline struct requests requests_passed_on(const struct requests *causes,
                                                 const uint64_t *first, const uint64_t *end,
                                                 const uint64_t *sites)
{
    return (struct requests){
        first, end, {causes->charges.sites ? sites : NULL, causes->charges.cells}};
}

/* Counts a line that a non-temporal store sends on. It takes the charges from that store on. */
static inline void count_streamed(bool opens, uint32_t level, struct charges charges,
                                  uint64_t counters[SIM_COUNTERS])
{
    counters[SIM_WRITE_BACKS(level)] += opens;
    if (charges.sites)
        charges.cells[*charges.sites + CELL_WRITE_BACKS + level - 1] += opens;
}

/* Counts the misses and write-backs that made a level pass on these requests, fewer than 2^16. */
void requests_count(struct requests requests, uint32_t level, uint64_t counters[SIM_COUNTERS]);

static inline uint32_t request_kind(uint64_t request)
{
    return (uint32_t)(request >> RECORD_KIND_SHIFT);
}

static inline bool request_writes(uint64_t request)
{
    return request_kind(request) - RECORD_WRITE <= RECORD_UPDATE - RECORD_WRITE;
}

/* Charges the miss and the write-back that made a level pass the request on. */
static inline void request_charge(uint64_t request, uint32_t level, struct charges charges)
{
    static const int8_t misses[REQUEST_KINDS] = {[RECORD_READ] = CELL_READ_MISSES,
                                                 [RECORD_WRITE] = CELL_WRITE_MISSES,
                                                 [RECORD_UPDATE] = CELL_READ_MISSES,
                                                 [RECORD_FETCH] = CELL_FETCH_MISSES,
                                                 [REQUEST_ALLOCATE] = CELL_WRITE_MISSES};
    if (!charges.sites)
        return;
    const uint32_t kind = request_kind(request);
    uint64_t *cells = charges.cells + *charges.sites + level - 1;
    if (kind == REQUEST_MARK || request_writes(request))
        cells[CELL_WRITE_BACKS]++;
    if (kind != REQUEST_MARK && kind != RECORD_STREAM)
        cells[misses[kind]]++;
}

static inline uint64_t request_first_line(uint64_t request, uint32_t line_bits)
{
    return record_address(request) >> line_bits;
}

static inline uint64_t request_last_line(uint64_t request, uint32_t line_bits)
{
    return (record_address(request) + record_detail(request)) >> line_bits;
}

/* Takes an address, or a request within one line. */
static inline uint64_t mark_of(uint64_t address)
{
    _Static_assert((REQUEST_MARK & REQUEST_KINDS) == 0, "a mark has the bits of every other kind");
    return address | (uint64_t)REQUEST_MARK << RECORD_KIND_SHIFT;
}

/* The access without its making anything dirty. */
static inline uint64_t lookup_of(uint64_t access)
{
    if (!request_writes(access))
        return access;
    const uint64_t kind = request_kind(access) == RECORD_WRITE ? REQUEST_ALLOCATE : RECORD_READ;
    return kind << RECORD_KIND_SHIFT | (access & ((UINT64_C(1) << RECORD_KIND_SHIFT) - 1));
}

/* Inserts the lookup of an access that missed ahead of its marks, and returns their new end. */
static inline uint64_t *put_miss_first(uint64_t access, uint64_t *marks, uint64_t *end)
{
    uint64_t moving = lookup_of(access);
    for (; marks < end; marks++) {
        const uint64_t displaced = *marks;
        *marks = moving;
        moving = displaced;
    }
    *end = moving;
    return end + 1;
}

#endif
