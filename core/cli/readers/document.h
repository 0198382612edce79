/* The JSON of a region file, in today's layout whichever release wrote it. */
#ifndef CLI_READERS_DOCUMENT_H
#define CLI_READERS_DOCUMENT_H

#include "cli/readers/arena.h"

/* It begins zeroed but for the first member. */
struct document {
    bool may_list_functions; /* as the JSON of `papi profile` does, which has its own layout */
    const json_t *root; /* has the objects "event_definitions" and "threads"; must not be changed */
    json_t *from_papi6; /* the root, if it was converted from that release's layout */
    struct arena arena;
};

/* The document does not need the text afterwards. It must be freed even after a failure. */
bool document_parse(struct document *document, const char *text, size_t length);
void document_free(struct document *document);

#endif
