/* One region file, as papi_hl_output_writer reads it. */
#ifndef CLI_OUTPUT_WRITER_RANK_FILE_H
#define CLI_OUTPUT_WRITER_RANK_FILE_H

#include "cli/readers/document.h"
#include "cli/readers/records.h"

/* It begins zeroed. */
struct rank_file {
    struct document document;
    const json_t *definitions;
    const char *pmu_warning; /* or NULL */
    const char **thread_keys;
    struct file_thread *threads; /* in the file's order; every record has a name and its calls */
    size_t thread_count;
};

/* The file must be freed even after a failure. */
bool rank_file_load(struct rank_file *file, const char *path);
/* The part of the loading that follows the parsing of its document. */
bool rank_file_index(struct rank_file *file);
void rank_file_free(struct rank_file *file);

/* What qualifies the values of a clock or an event, such as "simulated". A NULL ends the words. */
struct labels {
    const char *words[3];
};

struct labels rank_file_labels(const struct rank_file *file, const char *key);
/* Whether the key of a record holds a clock or an event. */
bool is_value_key(const char *key);

#endif
