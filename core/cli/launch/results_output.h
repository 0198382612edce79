/* The format of a run's results, and where each format goes. */
#ifndef CLI_LAUNCH_RESULTS_OUTPUT_H
#define CLI_LAUNCH_RESULTS_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#include "system/launcher.h"

/* In the order of "text json html callgrind", for command_format. */
enum results_format { RESULTS_TEXT, RESULTS_JSON, RESULTS_HTML, RESULTS_CALLGRIND };

/* What the name of an output suggests. It may be NULL. */
enum results_format results_format_for_file(const char *path);

enum { OWN_NAME_SIZE = 64 };

/* It begins zeroed. After a failure of its functions, error_sentence has the cause. */
struct results_output {
    FILE *stream;
    const char *noun;
    enum results_format format;
    char own_name[OWN_NAME_SIZE]; /* of a file that the user did not name, or "" */
};

/*
 * As destination_open. Without a pattern, text and JSON go to stderr, but a page goes to
 * papi-NOUN.html, and the callgrind format to callgrind.out.papi. A rank adds its number.
 */
bool results_output_open(struct results_output *output, const char *noun,
                         enum results_format format, const char *pattern,
                         const struct launch *launch);
/* Closes it, and tells the user of a file that they did not name. */
bool results_output_finish(struct results_output *output);
/* For an output that may not have been opened, or not been finished. */
void results_output_abandon(struct results_output *output);

#endif
