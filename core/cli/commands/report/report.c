/* papi report: the regions of some files as a call tree. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/commands/report/formats.h"
#include "cli/metrics/lookup.h"
#include "cli/model/figures.h"
#include "cli/model/flat.h"
#include "cli/readers/reader.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "cli/views/remarks.h"
#include "system/text.h"

struct format {
    const char *extension;
    bool (*write)(FILE *stream, const struct report *report);
};

#define FORMAT_NAMES "text json csv html"
static const struct format formats[] = {
    {".txt", write_text}, {".json", write_json}, {".csv", write_csv}, {".html", write_html}};
static const struct format *const formats_end = formats + sizeof formats / sizeof *formats;

struct request {
    const struct format *format;
    const char *output, *event, *job;
    struct metric_group *groups;
    uint64_t thread_count;
    bool is_flat;
};

static const struct format *format_for_file(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (const struct format *format = formats; extension && format < formats_end; format++)
        if (strcasecmp(extension, format->extension) == 0)
            return format;
    return formats;
}

enum { OPTION_JOB = FIRST_LONG_OPTION, OPTION_FLAT, OPTION_THREADS };

static bool take_option(struct request *request, int option)
{
    switch (option) {
    case 'f':
        request->format = &formats[command_format(optarg, FORMAT_NAMES)];
        return true;
    case 'g':
        return metric_groups_add(&request->groups, optarg);
    case 'o':
        request->output = strcmp(optarg, "-") == 0 ? NULL : optarg;
        return true;
    case 'e':
        request->event = optarg;
        return true;
    case OPTION_JOB:
        request->job = optarg;
        return true;
    case OPTION_FLAT:
        request->is_flat = true;
        return true;
    default:
        return (span_to_number(span_of(optarg), 10, &request->thread_count) &&
                request->thread_count >= 1 && request->thread_count <= MAX_READERS) ||
               REFUSE("--threads takes a number from 1 to %d", MAX_READERS);
    }
}

static bool check_contents(const struct request *request, const struct collection *collection)
{
    if (collection->job_count == 0 && request->job)
        return REFUSE("no file belongs to the job \"%s\"", request->job);
    if (collection->job_count == 0)
        return REFUSE("there is nothing to report. Name a region file, or a folder of them such as "
                      "papi_hl_output");
    for (size_t i = 0; request->event && i < collection->job_count; i++)
        if (job_quantity_named(&collection->jobs[i], request->event) <
            collection->jobs[i].quantity_count)
            return true;
    return !request->event || REFUSE("the files have no event \"%s\"", request->event);
}

/* A file that was left out may have some, unlike a folder that is empty or missing. */
static bool may_have_regions(const struct collection *collection)
{
    for (size_t i = 0; i < collection->job_count; i++)
        if (collection->jobs[i].tree.count > 0)
            return true;
    struct stat status;
    for (size_t i = 0; i < collection->bad_file_count; i++)
        if (stat(collection->bad_files[i].path, &status) == 0 && !S_ISDIR(status.st_mode))
            return true;
    return false;
}

/* The text of a job has the advice in it, and the wrong --job is no lack of regions. */
static void advise_if_no_regions(const struct request *request, const struct collection *collection)
{
    const bool is_told = request->format->write == write_text && collection->job_count > 0;
    const bool is_other_job = request->job && collection->job_count == 0;
    if (!may_have_regions(collection) && !is_told && !is_other_job)
        complain("found no regions. %s", no_regions_advice);
}

static bool sort_if_flat(struct collection *collection, const char *event)
{
    for (size_t i = 0; collection->is_flat && i < collection->job_count; i++) {
        struct job *job = &collection->jobs[i];
        if (!job_sort_by_share(job, job_leading_quantity(job, event)))
            return false;
    }
    return true;
}

static bool write_report(const struct request *request, const struct report *report)
{
    if (!request->output)
        return request->format->write(stdout, report);
    if (collection_holds(report->collection, request->output))
        return REFUSE("the report would overwrite the region file %s. Name another output",
                      request->output);
    FILE *stream = fopen(request->output, "we");
    if (!stream)
        return REFUSE("cannot write %s: %s", request->output, strerror(errno));
    const bool is_built = request->format->write(stream, report);
    const bool has_failed = ferror(stream);
    if (fclose(stream) != 0 || has_failed)
        return REFUSE("cannot write %s: %s", request->output, strerror(errno));
    return is_built;
}

static int report_on(struct request *request, const char *const *paths, size_t path_count)
{
    if (!request->format)
        request->format = format_for_file(request->output);
    struct collection collection = {.wanted_job = request->job,
                                    .keeps_each_process = request->format->write == write_html,
                                    .is_flat = request->is_flat};
    struct report report = {
        .collection = &collection, .are_groups_named = request->groups, .event = request->event};
    const bool is_read = (request->groups || metric_groups_add_built_in(&request->groups)) &&
                         read_paths(&collection, paths, path_count, request->thread_count);
    bool is_done = false;
    if (is_read) {
        report.groups = request->groups;
        is_done = check_contents(request, &collection) &&
                  sort_if_flat(&collection, request->event) && write_report(request, &report);
        /* After the report, where they do not scroll away. */
        warn_of_bad_files(&collection);
    }
    if (!is_done)
        complain("%s", error_sentence());
    if (is_read)
        advise_if_no_regions(request, &collection);
    const bool is_whole = is_done && collection.bad_file_count == 0;
    collection_free(&collection);
    return is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"event", required_argument, NULL, 'e'},
                                            {"group", required_argument, NULL, 'g'},
                                            {"flat", no_argument, NULL, OPTION_FLAT},
                                            {"job", required_argument, NULL, OPTION_JOB},
                                            {"threads", required_argument, NULL, OPTION_THREADS},
                                            HELP_OPTION,
                                            {0}};
    static const char *const usual_path = "papi_hl_output";
    struct request request = {0};
    int option, status = EXIT_USAGE;
    while ((option = command_option(argc, argv, "f:o:e:g:", options)) != -1 &&
           take_option(&request, option))
        continue;

    if (option != -1)
        complain("%s", error_sentence());
    else if (optind == argc)
        status = report_on(&request, &usual_path, 1);
    else
        status = report_on(&request, (const char *const *)argv + optind, (size_t)(argc - optind));
    metric_group_free(request.groups);
    return status;
}

const struct command report_command = {
    .name = "report",
    .summary = "show the regions of a run as a call tree, over its threads and ranks",
    .help = "Usage: papi report [OPTION...] [PATH...]\n"
            "\n"
            "Merges region files, Papillon's or upstream PAPI's, by call path. A PATH is a file\n"
            "or a folder, and papi_hl_output if there is none. Jobs are never added up.\n"
            "For a program that marks no regions, use papi profile.\n"
            "  -f, --format FORMAT  text, json, csv or html; else as the output's name ends\n"
            "  -o, --output FILE    write there instead of to stdout\n"
            "  -e, --event EVENT    show the shares and the balance of EVENT instead of time\n"
            "  -g, --group GROUPS   show these metrics, instead of all that the events allow\n"
            "      --flat           sum each region over its callers, the largest share first\n"
            "      --job ID         leave out the files of other jobs\n"
            "      --threads N      read with N threads, instead of one for each CPU\n"
            "The exit status is 1 if a file had to be left out; the others are still reported.\n"
            "\n"
            "Examples:\n"
            "  papi report\n"
            "  papi report -e PAPI_TOT_INS -g caches runs/large\n"
            "  papi report -o report.html\n",
    .run = run,
};
