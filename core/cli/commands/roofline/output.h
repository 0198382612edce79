/* The formats. Their writers fail only for lack of memory, and leave write errors in the stream. */
#ifndef CLI_ROOFLINE_OUTPUT_H
#define CLI_ROOFLINE_OUTPUT_H

#include <jansson.h>
#include <stdio.h>

#include "cli/commands/roofline/results.h"
#include "cli/model/collection.h"

void roofline_write_text(FILE *stream, const struct roofline *roofline);
bool roofline_write_json(FILE *stream, const struct roofline *roofline);
/* The page also shows the samples and the regions of the plain run, if it has any. */
bool roofline_write_page(FILE *stream, const struct roofline *roofline,
                         const struct address_counts *timed, const struct collection *regions);

/* A new reference, or NULL. */
json_t *roofline_as_json(const struct roofline *roofline);

#endif
