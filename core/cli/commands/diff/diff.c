/* papi diff: compares the regions or the functions of two runs, and fails on a regression. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/commands/diff/comparison.h"
#include "cli/readers/papi6.h"
#include "cli/readers/reader.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"

#define FORMAT_NAMES "text json"
enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_BY_OUTPUT };

struct invocation {
    struct request request;
    const char *jobs[SIDES];
    const char *output; /* or NULL for stdout */
    enum format format;
};

enum {
    OPTION_FAIL_ABOVE = FIRST_LONG_OPTION,
    OPTION_IGNORE_BELOW,
    OPTION_ALLOW,
    OPTION_WITH_MPI,
    OPTION_OLD_JOB,
    OPTION_NEW_JOB
};

static bool take_option(struct invocation *invocation, int option)
{
    struct request *request = &invocation->request;
    switch (option) {
    case 'e':
        return request_take_events(request, optarg);
    case 'r':
        return texts_add(&request->regions, "%s", optarg);
    case 'f':
        invocation->format = (enum format)command_format(optarg, FORMAT_NAMES);
        return true;
    case 'o':
        invocation->output = strcmp(optarg, "-") == 0 ? NULL : optarg;
        return true;
    case OPTION_FAIL_ABOVE:
        return request_take_percentages(request, optarg);
    case OPTION_IGNORE_BELOW:
        return request_take_amounts(request, optarg);
    case OPTION_ALLOW:
        return request_take_allowances(request, optarg);
    case OPTION_WITH_MPI:
        return request->includes_mpi = true;
    default:
        invocation->jobs[option == OPTION_OLD_JOB ? OLD : NEW] = optarg;
        return true;
    }
}

/* A missing rank would pass for a saving, so a bad file ends the comparison. */
static bool read_job(struct collection *collection, const char *path, enum side side)
{
    if (!read_paths(collection, &path, 1, 0))
        return false;
    warn_of_bad_files(collection);
    if (collection->bad_file_count > 0)
        return REFUSE("%s cannot be read in full, so nothing is compared", path);
    if (collection->job_count == 0)
        return REFUSE("no file in %s belongs to the job \"%s\"", path, collection->wanted_job);
    return collection->job_count == 1 ||
           REFUSE("%s holds %zu jobs, among them %s and %s. Choose one with --%s-job", path,
                  collection->job_count, collection->jobs[0].id, collection->jobs[1].id,
                  side_name(side));
}

static bool wants_json(const struct invocation *invocation)
{
    const char *extension = invocation->output ? strrchr(invocation->output, '.') : NULL;
    return invocation->format == FORMAT_JSON || (invocation->format == FORMAT_BY_OUTPUT &&
                                                 extension && strcasecmp(extension, ".json") == 0);
}

static bool write_output(const struct invocation *invocation, const struct comparison *comparison,
                         const struct collection collections[SIDES])
{
    const char *path = invocation->output;
    if (path &&
        (collection_holds(&collections[OLD], path) || collection_holds(&collections[NEW], path)))
        return REFUSE("the result would overwrite its input %s. Name another output", path);
    FILE *stream = path ? fopen(path, "we") : stdout;
    if (!stream)
        return REFUSE("cannot write %s: %s", path, strerror(errno));
    const bool is_built = wants_json(invocation) ? comparison_write_json(stream, comparison)
                                                 : comparison_write_text(stream, comparison);
    bool is_written = fflush(stream) == 0 && !ferror(stream);
    /* Takes the failure over from main, whose status for it would mean a regression. */
    clearerr(stream);
    is_written = (!path || fclose(stream) == 0) && is_written;
    return is_written ? is_built
                      : REFUSE("cannot write %s: %s", path ? path : "the output", strerror(errno));
}

/* Keeps the latest refusal as a trouble, and leaves nothing else to show. */
static bool give_up(struct comparison *comparison)
{
    comparison->pair_count = 0;
    return texts_add(&comparison->troubles, "%s", error_sentence());
}

static bool has_nested_regions(const struct job *job)
{
    for (uint32_t node = 1; node < job->tree.count; node++)
        if (job->tree.nodes[node].depth > 1)
            return true;
    return false;
}

/* A job of PAPI 6.0 has a sum for each name, so the other's call paths must become such sums. */
static bool flatten_to_match(struct comparison *comparison, struct collection collections[SIDES],
                             char *const paths[SIDES])
{
    for (enum side side = OLD; side < SIDES; side++) {
        if (!job_lacks_nesting(comparison->jobs[!side]) ||
            !has_nested_regions(comparison->jobs[side]))
            continue;
        const char *wanted_job = collections[side].wanted_job;
        comparison->jobs[side] = NULL;
        collection_free(&collections[side]);
        collections[side] = (struct collection){.wanted_job = wanted_job, .is_flat = true};
        if (!read_job(&collections[side], paths[side], side))
            return false;
        comparison->jobs[side] = collections[side].jobs;
    }
    return true;
}

/* Fails only for lack of memory. */
static bool compare(struct comparison *comparison, struct collection collections[SIDES],
                    char *const paths[SIDES])
{
    for (enum side side = OLD; side < SIDES; side++) {
        struct stat status;
        comparison->is_one_file[side] = stat(paths[side], &status) == 0 && !S_ISDIR(status.st_mode);
        if (read_job(&collections[side], paths[side], side))
            comparison->jobs[side] = collections[side].jobs;
        else if (!give_up(comparison))
            return false;
    }
    return !comparison->jobs[OLD] || !comparison->jobs[NEW] ||
           (flatten_to_match(comparison, collections, paths) && comparison_build(comparison)) ||
           give_up(comparison);
}

static enum outcome compare_paths(const struct invocation *invocation, char *const paths[SIDES])
{
    struct collection collections[SIDES] = {
        {.wanted_job = invocation->jobs[OLD], .takes_functions = true},
        {.wanted_job = invocation->jobs[NEW], .takes_functions = true}};
    struct comparison comparison = {.request = &invocation->request};
    const bool is_done = compare(&comparison, collections, paths) &&
                         write_output(invocation, &comparison, collections);
    if (!is_done)
        complain("%s", error_sentence());
    for (size_t i = 0; i < comparison.troubles.count; i++)
        complain("%s", comparison.troubles.list[i]);
    const enum outcome outcome = is_done ? comparison_outcome(&comparison) : OUTCOME_TROUBLE;
    if (outcome == OUTCOME_REGRESSION && invocation->output)
        complain("there is a regression, which %s shows", invocation->output);
    comparison_free(&comparison);
    collection_free(&collections[OLD]);
    collection_free(&collections[NEW]);
    return outcome;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"fail-above", required_argument, NULL, OPTION_FAIL_ABOVE},
        {"ignore-below", required_argument, NULL, OPTION_IGNORE_BELOW},
        {"event", required_argument, NULL, 'e'},
        {"region", required_argument, NULL, 'r'},
        {"allow", required_argument, NULL, OPTION_ALLOW},
        {"with-mpi", no_argument, NULL, OPTION_WITH_MPI},
        {"format", required_argument, NULL, 'f'},
        {"output", required_argument, NULL, 'o'},
        {"old-job", required_argument, NULL, OPTION_OLD_JOB},
        {"new-job", required_argument, NULL, OPTION_NEW_JOB},
        HELP_OPTION,
        {0}};
    struct invocation invocation = {.request = EMPTY_REQUEST, .format = FORMAT_BY_OUTPUT};
    int option;
    while ((option = command_option(argc, argv, "e:r:f:o:", options)) != -1 &&
           take_option(&invocation, option))
        continue;

    enum outcome outcome = OUTCOME_TROUBLE;
    if (option != -1 || !request_check(&invocation.request))
        complain("%s", error_sentence());
    else if (argc - optind != SIDES)
        complain("name two runs, as in `papi diff old new`");
    else
        outcome = compare_paths(&invocation, argv + optind);
    request_free(&invocation.request);
    return (int)outcome;
}

const struct command diff_command = {
    .name = "diff",
    .summary = "compare two runs, and fail on a regression",
    .help = "Usage: papi diff [OPTION...] OLD NEW\n"
            "\n"
            "Compares the inclusive totals of two jobs by call path. OLD and NEW are region\n"
            "files, or folders of them. They may also be the JSON of `papi profile`, whose\n"
            "functions then stand for the regions.\n"
            "      --fail-above P%      fail if a region, or their sum, has risen by more;\n"
            "                           EVENT=P%,... gives each event its own limit\n"
            "  -e, --event EVENTS       gate on these, or on \"time\"; else on instructions, or\n"
            "                           without them on what was simulated, or else on time\n"
            "      --ignore-below N     let a smaller rise pass; also EVENT=N,...; the default\n"
            "                           is 0, 1e6 for nanoseconds, and 0.1% of a profile\n"
            "  -r, --region PATTERN     compare only regions of this name, path or pattern\n"
            "      --allow LIST         accept an ending such as SIGTERM, exit=1 or\n"
            "                           checkpoint, or left-open, missing-ranks, other-size\n"
            "                           or undercounted\n"
            "      --with-mpi           compare the whole, and not just the work outside MPI\n"
            "  -f, --format FORMAT      text or json; else as the output's name ends\n"
            "  -o, --output FILE        write there instead of to stdout\n"
            "      --old-job ID, --new-job ID  choose among several jobs in a folder\n"
            "The exit status is 1 for a regression, and 2 if the jobs cannot be compared, or if\n"
            "one was cut short or has lost processes.\n"
            "\n"
            "Examples:\n"
            "  papi diff before after\n"
            "  papi diff before after --fail-above 2%\n"
            "  papi diff old-profile.json new-profile.json --fail-above 2%\n"
            "  papi diff before after --fail-above PAPI_TOT_INS=2%,time=20% -r 'solve/*'\n"
            "  papi diff before after --fail-above 10% -e PAPI_L1_DCM --ignore-below 1000\n",
    .run = run,
};
