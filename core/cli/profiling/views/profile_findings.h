/* The sentences that every format gives on a profile. They fail only for lack of memory. */
#ifndef CLI_PROFILING_VIEWS_PROFILE_FINDINGS_H
#define CLI_PROFILING_VIEWS_PROFILE_FINDINGS_H

#include "cli/profiling/views/inlining.h"
#include "cli/views/remarks.h"

/* What the counts lack, and how far to trust them. */
bool remark_on_profile_warnings(struct remark_sink sink, const struct code_profile *profile);
/* What the counts say of the program, and what would make them say more. */
bool remark_on_profile(struct remark_sink sink, const struct code_profile *profile,
                       const struct inlining *inlining);

#endif
