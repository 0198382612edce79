/* Where the results of a command's run go. After a failure, error_sentence has the cause. */
#ifndef CLI_LAUNCH_DESTINATION_H
#define CLI_LAUNCH_DESTINATION_H

#include <stdbool.h>
#include <stdio.h>

#include "system/launcher.h"

/*
 * Comes before the run, so that a bad path does not cost it. NULL means stderr, and "-" stdout.
 * Each "%r" becomes the rank, so that the ranks of a job can have a file each.
 */
FILE *destination_open(const char *pattern, const struct launch *launch);
/* Makes what follows go out in large pieces, on stderr or if the ranks of a job share the stream.
 */
void destination_gather(FILE *stream, const struct launch *launch);
/* Closes a file, and sets the stream to NULL. The noun is what a failure says was not written. */
bool destination_finish(FILE **stream, const char *noun);
/* For a stream that may be NULL, and may not have been finished. */
void destination_abandon(FILE *stream);

#endif
