#include "cli/launch/results_output.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/launch/destination.h"
#include "cli/ui/command.h"

/* How Valgrind names its files, and what their readers look for. */
#define CALLGRIND_PREFIX "callgrind.out"

enum results_format results_format_for_file(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    const char *name = slash ? slash + 1 : path;
    const char *extension = name ? strrchr(name, '.') : NULL;
    if (!extension || strcasecmp(extension, ".txt") == 0)
        return RESULTS_TEXT;
    if (strcasecmp(extension, ".json") == 0)
        return RESULTS_JSON;
    if (strcasecmp(extension, ".html") == 0 || strcasecmp(extension, ".htm") == 0)
        return RESULTS_HTML;
    if (strcasecmp(extension, ".callgrind") == 0 ||
        strncasecmp(name, CALLGRIND_PREFIX, strlen(CALLGRIND_PREFIX)) == 0)
        return RESULTS_CALLGRIND;
    return RESULTS_TEXT;
}

/* Only other programs read these two formats, and only from a file. */
static void choose_own_name(struct results_output *output, const struct launch *launch)
{
    char rank[sizeof ".-2147483648"] = "";
    if (launch->kind != LAUNCH_NONE)
        snprintf(rank, sizeof rank, ".%d", launch->rank);
    if (output->format == RESULTS_HTML)
        snprintf(output->own_name, OWN_NAME_SIZE, "papi-%s%s.html", output->noun, rank);
    else if (output->format == RESULTS_CALLGRIND)
        snprintf(output->own_name, OWN_NAME_SIZE, CALLGRIND_PREFIX ".papi%s", rank);
}

/* A name without the rank may still differ by rank, so only the file itself can tell. */
static void warn_if_shared(FILE *stream, const char *pattern)
{
    struct stat status;
    if (stream != stdout && fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
        flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        complain("another rank also writes %s, which spoils it. Put %%r in its name", pattern);
}

bool results_output_open(struct results_output *output, const char *noun,
                         enum results_format format, const char *pattern,
                         const struct launch *launch)
{
    *output = (struct results_output){.noun = noun, .format = format};
    if (!pattern)
        choose_own_name(output, launch);
    output->stream = destination_open(*output->own_name ? output->own_name : pattern, launch);
    if (output->stream && pattern && launch->kind != LAUNCH_NONE)
        warn_if_shared(output->stream, pattern);
    return output->stream;
}

bool results_output_finish(struct results_output *output)
{
    if (!destination_finish(&output->stream, output->noun))
        return false;
    if (*output->own_name)
        complain("wrote %s, which %s", output->own_name,
                 output->format == RESULTS_HTML ? "a browser opens"
                                                : "KCachegrind and callgrind_annotate open");
    return true;
}

void results_output_abandon(struct results_output *output)
{
    if (output->stream && *output->own_name)
        unlink(output->own_name);
    destination_abandon(output->stream);
    output->stream = NULL;
}
