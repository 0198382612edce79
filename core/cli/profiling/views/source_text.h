/* The lines of the source files that a profile names. */
#ifndef CLI_PROFILING_VIEWS_SOURCE_TEXT_H
#define CLI_PROFILING_VIEWS_SOURCE_TEXT_H

#include "cli/profiling/address_counts.h"

enum { SOURCE_LINE_SIZE = 256 };

/* The files that were read so far. It begins zeroed. */
struct source_files {
    struct source_file *files;
    size_t count, capacity;
};

/* Whether the file changed after the object was made, so that its lines may have moved. */
bool source_is_newer(const char *path, const struct code_object *object);

/*
 * Copies the start of a line of the object's source, with blanks for tabs. Returns false if that is
 * not a regular file that can be read, if it is newer than the object, or if it lacks the line.
 */
bool source_line(char text[SOURCE_LINE_SIZE], struct source_files *sources,
                 const struct code_object *object, const char *path, uint32_t number);
void source_files_free(struct source_files *sources);

#endif
