#include "cli/profiling/views/profile_findings.h"

bool remark_on_profile_warnings(struct remark_sink sink, const struct code_profile *profile)
{
    for (size_t i = 0; i < profile->counts->warning_count; i++)
        if (!remark(sink, "Warning", "%s", profile->counts->warnings[i]))
            return false;
    return true;
}

bool remark_on_profile(struct remark_sink sink, const struct code_profile *profile,
                       const struct inlining *inlining)
{
    (void)sink, (void)profile, (void)inlining;
    return true;
}
