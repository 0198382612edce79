/* The paths of source files, which compilers give in pieces and with detours. */
#ifndef CLI_PROFILING_SYMBOLS_SOURCE_PATHS_H
#define CLI_PROFILING_SYMBOLS_SOURCE_PATHS_H

#include "cli/profiling/symbols/text_pool.h"

struct source_file {
    const char *path; /* in a pool, or NULL if it is not known */
    bool is_system_header;
};

/* Each piece is relative to the one before, unless it is absolute. The first two may be empty. */
struct source_file source_file_of(struct text_pool *pool, const char *base, const char *folder,
                                  const char *name);

#endif
