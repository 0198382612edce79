/* The functions of code that DWARF does not describe. */
#ifndef CLI_PROFILING_SYMBOLS_SYMBOL_FUNCTIONS_H
#define CLI_PROFILING_SYMBOLS_SYMBOL_FUNCTIONS_H

#include "cli/profiling/symbols/named_code.h"
#include "cli/profiling/symbols/symbol_table.h"
#include "cli/profiling/symbols/unwind_ranges.h"

/* It begins zeroed, but for the first three. The rest is read when it is needed. */
struct symbol_functions {
    struct named_code *code;
    const struct symbol_table *table;
    const struct elf_file *file;
    struct unwind_ranges ranges;
    struct index_map originals; /* symbols that are no clones, by stem and unit */
    bool has_ranges, has_originals;
};

/* The code around an address that is one function, as far as can be told. */
struct code_piece {
    uint64_t start;
    uint64_t end;                /* at least up to which it goes on */
    const struct symbol *symbol; /* or NULL */
};

/* A lack of memory is noted in the pool. */
struct code_piece find_piece(struct symbol_functions *functions, uint64_t address);
/* A clone or an OpenMP body gives the function in its name. Gives NO_INDEX for lack of memory. */
uint32_t function_of_piece(struct symbol_functions *functions, struct code_piece piece);
void symbol_functions_free(struct symbol_functions *functions);

#endif
