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

/*
 * Whose lines the caller is likely to show. A debug file that is slow to unpack is read only if its
 * object has over 1% of some event, or over 50% if the object is not among these.
 */
enum wanted_lines { LINES_OF_ALL_OBJECTS, LINES_OF_USERS_OBJECTS };

/* Whether it is a file outside the system's folders, which the user can presumably build anew. */
bool is_users_object(const struct code_object *object);

/* Reads the objects' symbols. It fails only for lack of memory, and must be freed even then. */
bool code_profile_build(struct code_profile *profile, const struct address_counts *counts,
                        enum wanted_lines wanted_lines);
void code_profile_free(struct code_profile *profile);

#endif
