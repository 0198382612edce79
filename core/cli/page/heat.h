/* The data of the page's heat map. assets/report/types.js describes it, as Heat. */
#ifndef CLI_PAGE_HEAT_H
#define CLI_PAGE_HEAT_H

#include <stdio.h>

#include "cli/model/job.h"

/* Writes JSON. Fails only for lack of memory, and leaves write errors in the stream. */
bool heat_write(FILE *stream, const struct job *job);

#endif
