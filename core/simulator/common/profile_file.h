/*
 * The sparse file through which programs give their counts by address. It consists of parts of one
 * size. The first is the directory. Each program has a log, which describes its traces, and each of
 * its threads counts straight into the cells of a sheet, so nothing is lost however a process ends.
 */
#ifndef SIMULATOR_COMMON_PROFILE_FILE_H
#define SIMULATOR_COMMON_PROFILE_FILE_H

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

#include "simulator/common/cost.h"
#include "simulator/common/counters.h"
#include "simulator/models/site.h"

#define PROFILE_FILE_NAME "papi-profile"

enum { PART_BYTES = 128 << 20, MAX_PARTS = 1 << 19, NO_PART = 0 };

struct directory {
    uint32_t part_count; /* that the file has room for */
    _Atomic uint32_t last_part;
    _Atomic bool is_log[MAX_PARTS];
};

/* The counts of blocks lie close together, apart from the cells of sites, which seldom change. */
enum {
    CELL_OF_NEXT_SHEET, /* the number of its part */
    FIRST_BLOCK_CELL,
    FIRST_SITE_CELL = 1 << 21,
    SHEET_CELLS = PART_BYTES / sizeof(uint64_t)
};

struct log {
    int32_t pid;
    uint64_t pid_namespace; /* its inode, or 0 if the end of that process need not be the log's */
    char name[NAME_MAX + 1];
    _Atomic uint32_t thread_count;
    _Atomic bool has_ended; /* by an exit or an exec */
    _Atomic bool is_full;
    _Atomic bool has_partial_blocks; /* so a step may have run though its block never did */
    _Atomic uint32_t first_sheet;
    uint32_t environment_size;
    uint32_t first_entry; /* like the next, an offset from the log's start */
    _Atomic uint32_t end;
    char environment[];
};

enum entry_kind { ENTRY_FILE, ENTRY_TRACE };

/* Two are equal if all that follows this is. */
struct entry {
    uint32_t next_with_hash;
    uint16_t size; /* a multiple of 8 */
    uint8_t kind;
    uint32_t first_block_cell, first_site_cell; /* of a trace */
};

struct file_entry {
    struct entry entry;
    uint64_t inode;
    struct timespec modified;
    char path[];
};

/* Any other origin is the offset of a file's entry. */
enum { ORIGIN_GENERATED, ORIGIN_VDSO };

enum step_flag {
    STEP_BEGINS_BLOCK = 1,
    STEP_IS_COUNTED_APART = 2, /* in its correction alone, as a system call is */
    STEP_FETCHES = 4,
    STEP_IS_PREDICTED = 8,
    STEP_REPEATS = 16
};
enum access_flag { ACCESS_READS = 1, ACCESS_WRITES = 2, ACCESS_HAS_ELEMENTS = 4 };
enum { LOGGED_ACCESSES = 2 };

/* An instruction. One without a length stands for the previous one's falling through. */
struct logged_step {
    uint8_t length;
    uint8_t flags;
    struct cost cost;
    struct logged_access {
        uint8_t flags; /* 0 if there is none */
        uint8_t size_less_one;
    } accesses[LOGGED_ACCESSES];
};

/* Its blocks, and likewise its steps, have their cells one after another. */
struct trace_entry {
    struct entry entry;
    uint64_t offset; /* in its origin, or the address of generated code */
    uint32_t origin;
    uint32_t step_count;
    struct logged_step steps[];
};

static inline const void *log_entry(const struct log *log, uint32_t offset)
{
    return (const char *)log + offset;
}

static inline bool has_partial_arithmetic(struct cost cost)
{
    return cost.fp_counter && cost.fp_counter < COUNTER_WHOLE_FP;
}

/* Returns the step's site, and moves on from its first cell to that of the next step. */
static inline uint32_t take_site(struct logged_step step, uint32_t *cell)
{
    const unsigned accesses = step.accesses[0].flags | step.accesses[1].flags;
    const uint32_t site = *cell + (step.flags & STEP_FETCHES ? -CELL_FETCH_MISSES : 0);
    if (has_partial_arithmetic(step.cost) || (accesses & ACCESS_HAS_ELEMENTS))
        *cell = site + CELLS_OF_SITE;
    else if (accesses)
        *cell = site + (accesses & ACCESS_WRITES ? CELL_ELEMENTS : CELL_WRITE_MISSES);
    else
        *cell = site + (step.flags & STEP_IS_PREDICTED ? CELL_READ_MISSES : CELL_MISPREDICTIONS);
    return site;
}

/* What a step has added to the counters in all. A counter may be listed more than once. */
struct step_counts {
    uint64_t offset;
    struct cost cost;
    size_t count;
    struct {
        unsigned counter;
        uint64_t amount;
    } gains[48];
};

typedef bool step_visitor(const struct step_counts *counts, void *context);

/* Finds the next trace that may have run, and moves the offset past it. Returns NULL at the end. */
const struct trace_entry *log_next_trace(const struct log *log, uint32_t *offset, uint32_t end,
                                         const uint64_t cells[SHEET_CELLS]);
/* Visits each step that counted anything. Stops at a failure. */
bool log_walk_trace(const struct log *log, const struct trace_entry *trace,
                    const uint64_t cells[SHEET_CELLS], step_visitor *visit, void *context);

#endif
