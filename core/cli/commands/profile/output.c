#include "cli/commands/profile/output.h"

#include "cli/metrics/lookup.h"
#include "cli/page/page.h"
#include "cli/readers/reader.h"

static bool write_page(FILE *stream, const struct profile_report *report,
                       const struct region_files *regions)
{
    struct collection collection = {.keeps_each_process = true};
    struct metric_group *groups = NULL;
    bool is_written =
        regions->count == 0 ||
        (metric_groups_add_built_in(&groups) &&
         read_paths(&collection, (const char *const *)regions->paths, regions->count, 0));
    warn_of_bad_files(&collection);
    const struct report of_regions = {.collection = &collection, .groups = groups};
    const struct page_contents contents = {.report = collection.job_count ? &of_regions : NULL,
                                           .profile = profile_for_page(report)};
    is_written = is_written && contents.profile && page_write(stream, &contents);
    json_decref(contents.profile);
    collection_free(&collection);
    metric_group_free(groups);
    return is_written;
}

bool profile_write(FILE *stream, const struct profile_options *options,
                   const struct profile_report *report, const struct region_files *regions)
{
    switch (options->format) {
    case RESULTS_JSON:
        return profile_write_json(stream, report);
    case RESULTS_HTML:
        return write_page(stream, report, regions);
    case RESULTS_CALLGRIND:
        return profile_write_callgrind(stream, report);
    default:
        return profile_write_text(stream, report, options->top);
    }
}
