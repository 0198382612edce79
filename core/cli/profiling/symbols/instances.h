/* Gives each point of a file its instance, from DWARF where it can, and else from the symbols. */
#ifndef CLI_PROFILING_SYMBOLS_INSTANCES_H
#define CLI_PROFILING_SYMBOLS_INSTANCES_H

#include "cli/profiling/symbols/debug_info.h"
#include "cli/profiling/symbols/named_code.h"
#include "cli/profiling/symbols/symbol_table.h"

/* The points are addresses, in order. The DWARF may be closed. It fails only for lack of memory. */
bool find_instances(struct named_code *code, const struct elf_file *file,
                    const struct symbol_table *table, struct debug_info *info);

#endif
