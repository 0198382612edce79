/* An object's DWARF, and what has been read of its units. */
#ifndef CLI_PROFILING_SYMBOLS_DEBUG_INFO_H
#define CLI_PROFILING_SYMBOLS_DEBUG_INFO_H

#include <elfutils/libdw.h>

#include "cli/profiling/symbols/elf_file.h"
#include "cli/profiling/symbols/index_map.h"
#include "cli/profiling/symbols/line_table.h"

struct debug_unit {
    Dwarf_Die root;
    struct line_table lines;
    /* Its namespaces, classes and functions in order, once the parent of one was asked for. */
    struct nested_entry *entries;
    size_t entry_count, entry_capacity;
    bool has_entries;
};

/* It begins zeroed. A lack of memory is noted in the pool, and looks like missing information. */
struct debug_info {
    Dwarf *dwarf, *common_dwarf;
    const struct elf_file *file;
    struct elf_file common_file;
    struct line_sections sections, common_sections;
    struct text_pool *texts;
    const char *problem; /* with some or all of it, or NULL */
    struct debug_unit **units;
    size_t unit_count, unit_capacity;
    struct index_map index_of_unit;
};

bool has_debug_info(const struct elf_file *file);
bool debug_info_is_slow_to_open(const struct elf_file *file);
/* Afterwards, dwarf is NULL if there is a problem with all of it. */
void debug_info_open(struct debug_info *info, const struct elf_file *file, struct text_pool *texts);
void debug_info_close(struct debug_info *info);

/* Both give NULL for lack of memory. For a skeleton, the second gives its unit in a .dwo file. */
struct debug_unit *debug_info_unit(struct debug_info *info, Dwarf_CU *handle);
struct debug_unit *debug_info_whole_unit(struct debug_info *info, Dwarf_Die *root);

/* These also look in the entries that this one completes or is a copy of. */
struct source_file entry_file(struct debug_info *info, Dwarf_Die *entry, unsigned attribute);
uint32_t entry_number(Dwarf_Die *entry, unsigned attribute);
bool entry_flag(Dwarf_Die *entry, unsigned attribute);
/* Or NULL. */
const char *entry_text(Dwarf_Die *entry, unsigned attribute);

enum { MAX_ENTRY_DEPTH = 200 };

/* Goes through a unit in order. The root is at depth 0, and the walk begins there. */
struct entry_walk {
    Dwarf_Die path[MAX_ENTRY_DEPTH];
    size_t depth;
};

bool walk_on(struct entry_walk *walk, bool into_children);

#endif
