/* The command's processes and threads, as they are at the time of the latest record. */
#ifndef CLI_PROFILING_SAMPLING_PROCESSES_H
#define CLI_PROFILING_SAMPLING_PROCESSES_H

#include <limits.h>

#include "cli/profiling/address_counts.h"
#include "cli/profiling/sampling/address_space.h"

enum { PROCESS_BUCKETS = 1024 };

struct thread {
    int32_t id;
    bool has_sample;
};

struct process {
    struct process *next; /* in its bucket */
    int32_t pid;
    int32_t rank;
    char name[NAME_MAX + 1];
    bool awaits_full_name; /* the kernel cuts a name short, and the program's mapping has it all */
    bool awaits_rank;
    bool has_hidden_code; /* since the last review, /proc has failed to explain an address */
    uint32_t entry;       /* among the processes of the counts, from 1; or 0 while it has none */
    uint32_t thread_total;
    struct thread *threads; /* those that live, sorted */
    size_t thread_count, thread_capacity;
    struct address_space space;
};

/* It begins zeroed, but for the first two. */
struct processes {
    struct address_counts *counts;
    int32_t command;
    struct process *buckets[PROCESS_BUCKETS];
    bool has_command_begun;
    uint64_t thread_total;
    uint64_t unsampled_threads; /* among those that have ended */
    uint64_t escapes;           /* processes that the kernel stopped sampling */
    char first_escape[NAME_MAX + 1];
};

/* After a failure of these, error_sentence has the cause. */

/* It makes up one whose beginning was lost. Returns NULL after a failure. */
struct process *processes_find(struct processes *processes, int32_t pid);
bool processes_fork(struct processes *processes, int32_t parent, int32_t pid, int32_t thread);
bool processes_exec(struct processes *processes, int32_t pid, const char *name);
bool processes_map(struct processes *processes, int32_t pid, const char *name,
                   struct mapping mapping);
void processes_exit(struct processes *processes, int32_t pid, int32_t id);
/* Notes the thread's sample, after which the process has an entry. */
bool processes_note_sample(struct processes *processes, struct process *process, int32_t thread);

/* Forgets those that have ended, and finds out the ranks of the others while they still run. */
bool processes_review(struct processes *processes);
/* Forgets them all, and returns how many still run. */
size_t processes_free(struct processes *processes);

#endif
