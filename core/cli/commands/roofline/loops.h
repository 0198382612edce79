/* Tells inlined code that has a loop of its own from code that is a part of its caller's loop. */
#ifndef CLI_ROOFLINE_LOOPS_H
#define CLI_ROOFLINE_LOOPS_H

#include "cli/profiling/code_profile.h"

/*
 * Gives for each instance the nearest one around it, or itself, that has a loop of its own or is
 * not inlined. The event is a count of instructions if the counts are simulated, and else is
 * sampled. Returns a new array, or NULL for lack of memory.
 */
uint32_t *find_loop_owners(const struct code_profile *profile, size_t event);

/* The function in whose source a parallel body stands, even if that was inlined into another. */
const struct code_function *source_of_body(const struct code_profile *profile,
                                           const struct code_instance *body);

#endif
