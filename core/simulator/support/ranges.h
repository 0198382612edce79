/* A set of addresses, as sorted ranges that neither overlap nor touch. Zero is the empty set. */
#ifndef SIMULATOR_SUPPORT_RANGES_H
#define SIMULATOR_SUPPORT_RANGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct range {
    uint64_t begin;
    uint64_t end;
};

struct ranges {
    struct range *list;
    size_t count;
    size_t capacity;
};

void ranges_assign(struct ranges *ranges, struct range range, bool is_member);
bool ranges_overlap(const struct ranges *ranges, struct range range);

/* Whether the address is a member. Lowers the end to where that answer changes. */
bool ranges_contain(const struct ranges *ranges, uint64_t address, uint64_t *end);

#endif
