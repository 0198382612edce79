/* The symbols of an object's code, in the order of their addresses. */
#ifndef CLI_PROFILING_SYMBOLS_SYMBOL_TABLE_H
#define CLI_PROFILING_SYMBOLS_SYMBOL_TABLE_H

#include "cli/profiling/symbols/elf_file.h"
#include "cli/profiling/symbols/index_map.h"

struct symbol {
    uint64_t address;
    uint64_t size;      /* 0 if it is not known */
    const char *name;   /* as in the file, which owns it */
    const char *source; /* of a static function, without a folder; one pointer for each unit */
    uint32_t unit;      /* of a static function; otherwise 0 */
    bool is_local, is_old_version, is_indirect, is_stub;
};

/* It begins zeroed. */
struct symbol_table {
    struct symbol *items;
    size_t count, capacity;
    bool is_complete; /* from .symtab, so that it also has what is not exported */
    bool has_fortran;
};

/* Both fail only for lack of memory. The debug file may be closed. */
bool symbol_table_read(struct symbol_table *table, const struct elf_file *file,
                       const struct elf_file *debug);
bool symbol_table_add(struct symbol_table *table, struct symbol symbol);
/* Comes after additions. Of the names for one address, it keeps the public one. */
void symbol_table_sort(struct symbol_table *table);
void symbol_table_free(struct symbol_table *table);

/* Gives the symbol whose size covers the address, or NULL. */
const struct symbol *symbol_at(const struct symbol_table *table, uint64_t address);
bool is_fortran_source(const char *name);

#endif
