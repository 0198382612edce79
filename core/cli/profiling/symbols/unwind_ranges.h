/* The functions that .eh_frame describes, which even a stripped file keeps. */
#ifndef CLI_PROFILING_SYMBOLS_UNWIND_RANGES_H
#define CLI_PROFILING_SYMBOLS_UNWIND_RANGES_H

#include "cli/profiling/symbols/elf_file.h"

struct address_range {
    uint64_t start, end;
};

struct unwind_ranges {
    struct address_range *items; /* in order, and from malloc */
    size_t count, capacity;
};

/* Fails only for lack of memory. */
bool unwind_ranges_read(struct unwind_ranges *ranges, const struct elf_file *file);

#endif
