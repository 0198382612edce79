/* The functions and instances of one object, and which of them each of its points lies in. */
#ifndef CLI_PROFILING_SYMBOLS_NAMED_CODE_H
#define CLI_PROFILING_SYMBOLS_NAMED_CODE_H

#include "cli/profiling/code_parts.h"
#include "cli/profiling/symbols/names.h"
#include "cli/profiling/symbols/points.h"

/* It begins zeroed. Its indexes are its own, and its costs are not filled in. */
struct named_code {
    struct named_object object;
    struct points points;
    struct code_function *functions;
    size_t function_count, function_capacity;
    struct index_map function_of_identity;
    struct code_instance *instances;
    size_t instance_count, instance_capacity;
    struct text_pool texts;
};

/* These give NO_INDEX for lack of memory. */

/* Adds the function unless one has its identity, which is a text in the pool and a number. */
uint32_t named_code_function(struct named_code *code, struct map_key identity,
                             struct code_function function);
/* For code whose name is all that is known of it. The name is in the pool. */
uint32_t named_code_plain_function(struct named_code *code, const char *name, bool has_symbol);
/* Adds an instance that was not inlined. The function may be NO_INDEX, for lack of memory. */
uint32_t named_code_instance(struct named_code *code, uint32_t function);

/* Puts the points that have no instance into one function, which has the object's name. */
bool named_code_gather_rest(struct named_code *code);
void named_code_free(struct named_code *code);

#endif
