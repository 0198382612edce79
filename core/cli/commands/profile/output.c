#include "cli/commands/profile/output.h"

#include <unistd.h>

#include "cli/launch/destination.h"
#include "cli/metrics/lookup.h"
#include "cli/page/page.h"
#include "cli/readers/reader.h"
#include "cli/ui/command.h"

/* Only other programs read these two formats, and only from a file. */
static void choose_own_name(char name[OWN_NAME_SIZE], enum profile_format format,
                            const struct launch *launch)
{
    char rank[sizeof ".-2147483648"] = "";
    if (launch->kind != LAUNCH_NONE)
        snprintf(rank, sizeof rank, ".%d", launch->rank);
    if (format == PROFILE_HTML)
        snprintf(name, OWN_NAME_SIZE, "papi-profile%s.html", rank);
    else if (format == PROFILE_CALLGRIND)
        snprintf(name, OWN_NAME_SIZE, "callgrind.out.papi%s", rank);
}

bool profile_output_open(struct profile_output *output, const struct profile_options *options,
                         const struct launch *launch)
{
    if (!options->output)
        choose_own_name(output->own_name, options->format, launch);
    output->stream =
        destination_open(*output->own_name ? output->own_name : options->output, launch);
    return output->stream;
}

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

static bool write_format(FILE *stream, const struct profile_options *options,
                         const struct profile_report *report, const struct region_files *regions)
{
    switch (options->format) {
    case PROFILE_JSON:
        return profile_write_json(stream, report);
    case PROFILE_HTML:
        return write_page(stream, report, regions);
    case PROFILE_CALLGRIND:
        return profile_write_callgrind(stream, report);
    default:
        return profile_write_text(stream, report, options->top);
    }
}

bool profile_output_write(struct profile_output *output, const struct profile_options *options,
                          const struct profile_report *report, const struct region_files *regions)
{
    destination_gather(output->stream, report->launch);
    const bool is_built = write_format(output->stream, options, report, regions);
    if (!destination_finish(&output->stream, "profile") || !is_built)
        return false;
    if (*output->own_name)
        complain("wrote %s, which %s", output->own_name,
                 options->format == PROFILE_HTML ? "a browser opens"
                                                 : "KCachegrind and callgrind_annotate open");
    return true;
}

void profile_output_abandon(struct profile_output *output)
{
    if (output->stream && *output->own_name)
        unlink(output->own_name);
    destination_abandon(output->stream);
    output->stream = NULL;
}
