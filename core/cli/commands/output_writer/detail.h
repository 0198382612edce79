/* The output of --type detail: every record of a file. */
#ifndef CLI_OUTPUT_WRITER_DETAIL_H
#define CLI_OUTPUT_WRITER_DETAIL_H

#include "cli/commands/output_writer/rank_file.h"

/* NULL for lack of memory. */
json_t *detail_as_json(const struct rank_file *file, bool is_derived);

#endif
