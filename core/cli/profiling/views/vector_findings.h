/* The findings on the vector width of a simulated profile's flops. */
#ifndef CLI_PROFILING_VIEWS_VECTOR_FINDINGS_H
#define CLI_PROFILING_VIEWS_VECTOR_FINDINGS_H

#include "cli/profiling/views/inlining.h"
#include "cli/views/remarks.h"

/* Names the code that is scalar, or narrower than the rest. Fails only for lack of memory. */
bool remark_on_vectors(struct remark_sink sink, const struct code_profile *profile,
                       const struct inlining *inlining);

#endif
