/*
 * Finds the files that hold an object's symbols and DWARF apart from it. Only local files are
 * tried. libdwfl is not used, since its search would ask the servers in DEBUGINFOD_URLS. Even
 * without any, a stripped object makes it spend 6 ms on loading their client.
 */
#ifndef CLI_PROFILING_SYMBOLS_DEBUG_FILES_H
#define CLI_PROFILING_SYMBOLS_DEBUG_FILES_H

#include "cli/profiling/symbols/elf_file.h"

/* By build id, or else by .gnu_debuglink. A file of another build is passed over. */
bool debug_file_open(struct elf_file *debug, const struct elf_file *object);
/* The file in which dwz has put what several debug files have in common. */
bool debug_file_open_common(struct elf_file *common, const struct elf_file *debug, const char *link,
                            struct span id);
/* Gives the folder that an open file really lies in, in a buffer of PATH_MAX bytes. */
bool debug_file_folder(const struct elf_file *file, char *folder);

#endif
