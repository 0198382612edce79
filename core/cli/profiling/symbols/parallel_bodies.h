/*
 * An OpenMP body may not tell its parent, by name or in DWARF, as in LLVM. The parent is the code
 * that hands its address to the runtime, so the instructions are searched for that.
 */
#ifndef CLI_PROFILING_SYMBOLS_PARALLEL_BODIES_H
#define CLI_PROFILING_SYMBOLS_PARALLEL_BODIES_H

#include "cli/profiling/symbols/symbol_table.h"

bool symbol_is_parallel_body(const struct symbol *symbol);
/*
 * Gives an array from malloc, or NULL. For each symbol, it has the address of the instruction that
 * starts it if it is a body, or 0.
 */
uint64_t *find_starts_of_bodies(const struct symbol_table *table, const struct elf_file *file);

#endif
