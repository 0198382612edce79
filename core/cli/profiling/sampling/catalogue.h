/* Every piece of code that was mapped. Only those with samples become objects of the counts. */
#ifndef CLI_PROFILING_SAMPLING_CATALOGUE_H
#define CLI_PROFILING_SAMPLING_CATALOGUE_H

#include "cli/profiling/address_counts.h"
#include "cli/profiling/sampling/address_space.h"

/* It begins zeroed. */
struct catalogue {
    struct address_counts mapped; /* has only objects */
    uint32_t *published;          /* for each: its index in the counts, from 1, or else 0 */
    size_t capacity;
};

/*
 * Sets the mapping's object. The name is the kernel's, and the identity has the inode or the build
 * id, if there is one. After a failure of these, error_sentence has the cause.
 */
bool catalogue_add(struct catalogue *catalogue, const char *name, struct code_object identity,
                   struct mapping *mapping);
/* Where in the counts an address of the process lies. The mapping is NULL if it has none there. */
bool catalogue_locate(struct catalogue *catalogue, struct address_counts *counts, int32_t pid,
                      const struct mapping *mapping, uint64_t address, struct site *site);
void catalogue_free(struct catalogue *catalogue);

#endif
