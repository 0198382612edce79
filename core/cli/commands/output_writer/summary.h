/* The output of --type summary: the calls of each name, over all threads and files. */
#ifndef CLI_OUTPUT_WRITER_SUMMARY_H
#define CLI_OUTPUT_WRITER_SUMMARY_H

#include "cli/commands/output_writer/rank_file.h"
#include "cli/model/name_tree.h"

/* It begins zeroed. */
struct summary {
    struct name_tree names; /* the regions, with their clocks and events below them */
    struct summary_node *nodes;
    size_t capacity;
    size_t files_begun, threads_begun;
};

/* These fail only for lack of memory. */
bool summary_add(struct summary *summary, const struct rank_file *file);
/* In the raw notation. */
json_t *summary_as_json(struct summary *summary);
void summary_free(struct summary *summary);

#endif
