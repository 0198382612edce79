/* Gives points their scopes and lines, in one sweep over each unit that holds any. */
#ifndef CLI_PROFILING_SYMBOLS_SCOPES_H
#define CLI_PROFILING_SYMBOLS_SCOPES_H

#include "cli/profiling/symbols/entry_names.h"
#include "cli/profiling/symbols/points.h"

/* A copy of a function that holds a point. It comes after the scopes that it lies in. */
struct scope {
    Dwarf_Die entry;
    enum language language;
    uint64_t address;        /* of one of its points */
    struct source_file file; /* where the function is defined */
    uint32_t line;
    /* The scope itself, unless it is no code of the user's: then the nearest around it that is. */
    uint32_t owner;
    uint32_t caller; /* the owner of the scope that it was inlined into, or NO_INDEX */
    const char *call_file;
    uint32_t call_line;
    /* For an OpenMP body, the entry is that of its parent if DWARF tells which that is. */
    bool is_parallel_body, has_parent_entry;
    uint32_t instance; /* which begins as NO_INDEX, for the caller's use */
};

struct scopes {
    struct scope *items; /* from malloc */
    size_t count, capacity;
};

/* DWARF for addresses below the code is left from dropped code. Fails only for lack of memory. */
bool scopes_sweep(struct scopes *scopes, struct debug_info *info, struct points *points,
                  uint64_t code_start);

#endif
