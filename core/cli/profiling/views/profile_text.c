/* A profile for a terminal. */
#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/profile_report.h"

bool profile_write_text(FILE *stream, const struct profile_report *report, size_t top)
{
    const struct code_profile *profile = report->profile;
    for (size_t i = 0; i < profile->function_count && i < (top ? top : 15); i++) {
        fprintf(stream, "%5.1f%%  ", 100 * leading_share(profile, &profile->functions[i].own));
        display_text(stream, profile->functions[i].name);
        fputc('\n', stream);
    }
    return true;
}
