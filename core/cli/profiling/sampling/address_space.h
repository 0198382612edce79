/* Which code a process has at which addresses. */
#ifndef CLI_PROFILING_SAMPLING_ADDRESS_SPACE_H
#define CLI_PROFILING_SAMPLING_ADDRESS_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct mapping {
    uint64_t start, end;
    uint64_t offset; /* of its start in the object */
    uint32_t object; /* in the catalogue */
};

/* It begins zeroed. The mappings are sorted, and do not overlap. */
struct address_space {
    struct mapping *mappings;
    size_t count, capacity;
};

/* The kernel records no unmapping, so a mapping lasts until another covers it. */
bool address_space_map(struct address_space *space, struct mapping added);
/* Returns NULL if there is none. */
const struct mapping *address_space_find(const struct address_space *space, uint64_t address);
bool address_space_copy(struct address_space *copy, const struct address_space *space);

#endif
