/* A run's counts by function and by source line. */
#ifndef CLI_PROFILING_CODE_PROFILE_H
#define CLI_PROFILING_CODE_PROFILE_H

#include "cli/profiling/code_parts.h"

struct code_profile {
    const struct address_counts *counts;
    struct code_cost total;
    struct named_object *objects; /* parallel to those of the counts */
    /* By falling own cost: in the first event that was counted, then in the next, then by name. */
    struct code_function *functions;
    size_t function_count;
    struct code_instance *instances;
    size_t instance_count;
    uint32_t *instance_of_site; /* the innermost */
    struct profile_storage *storage;
};

/* Reads the objects' symbols. It fails only for lack of memory, and must be freed even then. */
bool code_profile_build(struct code_profile *profile, const struct address_counts *counts);
/* The same, but an object that needs no lines is worth a slow debug file only with half of a count.
 */
bool code_profile_build_briefly(struct code_profile *profile, const struct address_counts *counts,
                                bool (*needs_lines)(const struct code_object *object));
void code_profile_free(struct code_profile *profile);

#endif
