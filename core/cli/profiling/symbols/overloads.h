/* Makes each name as short as tells its function from the object's others. */
#ifndef CLI_PROFILING_SYMBOLS_OVERLOADS_H
#define CLI_PROFILING_SYMBOLS_OVERLOADS_H

#include "cli/profiling/symbols/named_code.h"
#include "cli/profiling/symbols/symbol_table.h"

/*
 * The functions come with their plain names. All symbols count, and not only those with a cost, so
 * that a name does not depend on the run. It fails only for lack of memory.
 */
bool tell_overloads_apart(struct named_code *code, const struct symbol_table *table);

#endif
