/* Which command ran and how it ended, in the words and the keys that the subcommands share. */
#ifndef CLI_LAUNCH_RUN_DESCRIPTION_H
#define CLI_LAUNCH_RUN_DESCRIPTION_H

#include <jansson.h>
#include <stdio.h>

#include "system/launcher.h"

/* Prints each word after a space, as inert text, and then the rank if there is one. */
void run_print_command(FILE *stream, char *const *command, const struct launch *launch);
/* Ends the line that begins "It ended". The status is as from waitpid. */
void run_print_ending(FILE *stream, int status);

/* Adds command, rank, size, exit_status and signal. As with put, the object may become NULL. */
void run_put_keys(json_t **object, char *const *command, const struct launch *launch, int status);

#endif
