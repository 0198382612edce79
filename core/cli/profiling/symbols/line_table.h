/*
 * A unit's line table, for DWARF 2 to 5. libdw's reader sorts the rows of code that the linker
 * dropped in among the others, which gives wrong lines, and it takes over twice as long.
 */
#ifndef CLI_PROFILING_SYMBOLS_LINE_TABLE_H
#define CLI_PROFILING_SYMBOLS_LINE_TABLE_H

#include "cli/profiling/symbols/source_paths.h"

struct line_sections {
    struct span lines, line_strings, strings;
};

struct line_table {
    struct path_entry *folders, *files;
    size_t folder_count, folder_capacity, file_count, file_capacity;
    struct span program, operand_counts;
    uint8_t instruction_size, line_range, opcode_base;
    int8_t line_base;
};

/* The code from start up to end. A sequence is a contiguous piece, in the order of addresses. */
struct line_row {
    uint64_t start, end, sequence_start;
    uint32_t file, line;
};

/* Begins zeroed, but for the table's program. */
struct line_reader {
    struct span program;
    struct line_row row;
    bool is_in_sequence;
};

/* Fails only for lack of memory. A corrupt table comes out short or empty. */
bool line_table_read(struct line_table *table, const struct line_sections *sections,
                     uint64_t offset, const char *unit_folder);
void line_table_free(struct line_table *table);
struct source_file line_table_file(struct line_table *table, struct text_pool *pool,
                                   uint64_t index);
/* Rows without code are given too. */
bool line_table_next(const struct line_table *table, struct line_reader *reader,
                     struct line_row *row);

#endif
