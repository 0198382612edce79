/* One region file, as papi_hl_output_writer reads it. */
#ifndef CLI_OUTPUT_WRITER_RANK_FILE_H
#define CLI_OUTPUT_WRITER_RANK_FILE_H

#include "cli/readers/document.h"
#include "cli/readers/records.h"

/* It begins zeroed. */
struct rank_file {
    struct document document;
    const json_t *definitions;
    const char **thread_keys;
    struct file_thread *threads; /* in the file's order; every record has a name and its calls */
    size_t thread_count;
};

/* The file must be freed even after a failure. */
bool rank_file_load(struct rank_file *file, const char *path);
void rank_file_free(struct rank_file *file);

/* Such as "simulated" for an event or a clock, or NULL if it is measured or has no label. */
const char *rank_file_label(const struct rank_file *file, const char *key);
/* Whether the key of a record holds a clock or an event. */
bool is_value_key(const char *key);

#endif
