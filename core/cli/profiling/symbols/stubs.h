/* Symbols for code that has none, but is known by a jump. Both fail only for lack of memory. */
#ifndef CLI_PROFILING_SYMBOLS_STUBS_H
#define CLI_PROFILING_SYMBOLS_STUBS_H

#include "cli/profiling/symbols/points.h"
#include "cli/profiling/symbols/symbol_table.h"

/* Adds the stubs of the PLT that hold a point, under the names of their targets. */
bool add_plt_stubs(struct symbol_table *table, const struct elf_file *file,
                   const struct points *points);
/* The exported functions of the vDSO may only jump to a nameless one, which gets their name. */
bool add_jump_targets(struct symbol_table *table, const struct elf_file *file);

#endif
