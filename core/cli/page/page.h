/* Results as one HTML page, which carries its data, its style and its scripts. */
#ifndef CLI_PAGE_PAGE_H
#define CLI_PAGE_PAGE_H

#include "cli/views/report.h"

/* Any of them may be NULL. The documents are those of --format json, and are only borrowed. */
struct page_contents {
    const struct report *report; /* whose collection must keep each process */
    json_t *profile;
    json_t *roofline;
};

/* Fails only for lack of memory, and leaves write errors in the stream. */
bool page_write(FILE *stream, const struct page_contents *contents);

#endif
