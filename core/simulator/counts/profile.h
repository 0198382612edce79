/* This program's share of a profile: its log, and the sheets of its threads. */
#ifndef SIMULATOR_COUNTS_PROFILE_H
#define SIMULATOR_COUNTS_PROFILE_H

#include <sys/stat.h>

#include "simulator/common/profile_file.h"
#include "simulator/support/context.h"

/* A thread's sheet lies just below its context, where translated code reaches it through %gs. */
static inline int32_t offset_of_cell(uint32_t cell)
{
    return (int32_t)(cell * sizeof(uint64_t)) - PART_BYTES;
}

static inline uint64_t *sheet_below(struct context *context)
{
    return (uint64_t *)context - SHEET_CELLS;
}

/* Takes a site of 0 too, which is none. */
static inline void profile_count(const struct context *context, uint32_t site, enum cell cell,
                                 uint64_t amount)
{
    if (site)
        context->cells[site + (uint32_t)cell] += amount;
}

/* Comes before the first thread. Returns 0, or the number of the error in opening the file. */
int profile_begin(const char *path, const char *program, char *const *environment);
bool profile_is_on(void);

/* The program is about to end in order, or has failed to. */
void profile_note_end(bool ends);
void profile_note_end_of_thread(void);
/* A thread is about to start, or with -1 has failed to. */
void profile_note_threads(int change);
/* Another process shares this memory, and may outlive this one. */
void profile_note_sharer(void);

/* A signal has come within a block. */
void profile_note_partial_block(void);

const struct trace_entry *profile_trace(uint32_t entry);

/* The functions below need the code cache's lock. */

/* Gives a context a sheet unless it has one. If that fails, it complains. */
bool profile_give_sheet(struct context *context);

/* These add an entry, and return its offset, or that of an equal one. */
uint32_t profile_log_file(const char *path, const struct stat *status);
uint32_t profile_log_trace(struct trace_entry *trace);

/* Until a trace is discarded, few equal an earlier one, so none is looked for. */
void profile_note_discard(void);

/* Adds up what the threads' blocks have counted, for when the totals were left out so far. */
void profile_add_up(uint64_t counters[COUNTERS]);

/* A forked child gets a copy of the log, and an empty sheet. The parent makes both ready. */
struct profile_fork {
    struct log *log;
    uint64_t *sheet;
    uint32_t log_part;
};
bool profile_prepare_fork(struct profile_fork *fork);
void profile_finish_fork(const struct profile_fork *fork, struct context *context, bool is_child);

#endif
