/*
 * The formats of a profile. Their writers fail only for lack of memory, which error_sentence then
 * says, and leave write errors in the stream.
 */
#ifndef CLI_PROFILING_VIEWS_PROFILE_REPORT_H
#define CLI_PROFILING_VIEWS_PROFILE_REPORT_H

#include <jansson.h>
#include <stdio.h>
#include <time.h>

#include "cli/profiling/code_profile.h"
#include "system/launcher.h"

struct profile_report {
    const struct code_profile *profile;
    char *const *command;
    const struct launch *launch; /* of this process */
    time_t started;
};

/* It shows this many functions, or with 0 those that matter. */
bool profile_write_text(FILE *stream, const struct profile_report *report, size_t top);
bool profile_write_json(FILE *stream, const struct profile_report *report);
bool profile_write_callgrind(FILE *stream, const struct profile_report *report);

/*
 * The JSON for page_write, as a new reference or NULL. It has the source around the costly lines.
 * A huge profile loses its cheapest functions and lines, and gains a finding that says so.
 */
json_t *profile_for_page(const struct profile_report *report);

#endif
