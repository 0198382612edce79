/* Code that takes CPU time, but is no kernel of the program. */
#ifndef CLI_ROOFLINE_RUNTIMES_H
#define CLI_ROOFLINE_RUNTIMES_H

#include "cli/profiling/code_profile.h"

/* All its functions are shown as one. */
struct runtime {
    const char *name;
    const char *unjudged_because;
    bool overlaps_work; /* of other threads, so that its time adds nothing to the run's */
};

/* NULL for a function that can be a kernel. */
const struct runtime *runtime_of(const struct code_profile *profile,
                                 const struct code_function *function);

#endif
