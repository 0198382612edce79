#include "cli/commands/roofline/output.h"
#include "cli/page/page.h"
#include "cli/profiling/views/profile_report.h"
#include "cli/support/basics.h"

static json_t *describe_samples(const struct roofline *roofline, const struct address_counts *timed)
{
    struct code_profile profile = {0};
    json_t *document =
        code_profile_build(&profile, timed, LINES_OF_ALL_OBJECTS)
            ? profile_for_page(&(struct profile_report){.profile = &profile,
                                                        .command = roofline->command,
                                                        .launch = &(struct launch){0},
                                                        .started = roofline->started})
            : NULL;
    code_profile_free(&profile);
    return document;
}

bool roofline_write_page(FILE *stream, const struct roofline *roofline,
                         const struct address_counts *timed, const struct collection *regions)
{
    const struct report report = {.collection = regions};
    const struct page_contents contents = {
        .report = regions->job_count ? &report : NULL,
        .profile = timed->site_count ? describe_samples(roofline, timed) : NULL,
        .roofline = roofline_as_json(roofline)};
    const bool is_written =
        ((contents.roofline && (contents.profile || !timed->site_count)) || REFUSE_NO_MEMORY()) &&
        page_write(stream, &contents);
    json_decref(contents.profile);
    json_decref(contents.roofline);
    return is_written;
}
