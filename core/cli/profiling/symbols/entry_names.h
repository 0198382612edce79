/* The names of functions that DWARF describes. */
#ifndef CLI_PROFILING_SYMBOLS_ENTRY_NAMES_H
#define CLI_PROFILING_SYMBOLS_ENTRY_NAMES_H

#include "cli/profiling/symbols/debug_info.h"
#include "cli/profiling/symbols/names.h"

enum language { LANGUAGE_OTHER, LANGUAGE_CXX, LANGUAGE_FORTRAN };

/* That of the entry's unit, unless the unit does not tell. */
enum language entry_language(Dwarf_Die *entry, enum language otherwise);
/* Gives the entry where the function is first declared, which all its copies lead to. */
Dwarf_Die entry_declaration(Dwarf_Die entry);
/* Finds the function, class, namespace or module around a declaration. */
bool entry_parent(struct debug_info *info, Dwarf_Die *entry, Dwarf_Die *parent);
bool is_call_operator(Dwarf_Die *entry);
/* Or NULL. */
const char *entry_linkage_name(Dwarf_Die *entry);

/* The names are NULL if it has none. */
struct function_name entry_name(struct debug_info *info, Dwarf_Die *function,
                                enum language language);

#endif
