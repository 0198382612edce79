/* The processes of one job, merged by call path. */
#ifndef CLI_MODEL_JOB_H
#define CLI_MODEL_JOB_H

#include "cli/model/id_set.h"
#include "cli/model/profile.h"
#include "cli/model/series.h"

struct place {
    uint32_t process, thread;
    uint32_t thread_name; /* among the job's, or 0 */
};

/* The values of one quantity in several threads or processes. */
struct spread {
    long double sum; /* exact to 2^64, which the cycles of a large job can pass */
    long double min, max;
    struct place highest;
    uint32_t count;
};

struct totals {
    long double inclusive, exclusive;
};

/* Of a shared quantity: the most that any thread saw in each process or on each host, summed. */
struct shared_tally {
    struct totals sum;
    struct totals *by_host; /* for an event of the host; NAN where there is none yet */
    size_t host_count;
};

/* The values of the processes, in two parts. */
struct mpi_tally {
    struct spread outside, inside;
};

/* What the heat map shows: each process's work, and each thread's own value. */
struct each_value {
    struct series of_processes, of_threads; /* whose members are positions in the job's lists */
};

struct tally {
    struct spread over_threads, over_processes;
    long double exclusive; /* or NAN */
    struct call_costs costs;
    /* Any of these four may be NULL. */
    struct shared_tally *shared;
    struct mpi_tally *mpi;
    struct spread *worst_team; /* the threads of the process in which they differ most */
    struct each_value *each;
    bool has_gap;
    bool covers_others, lacks_others; /* as in an amount */
};

/* Who has run a region, or met a problem. */
struct extent {
    uint32_t thread_count, process_count;
    uint32_t latest_process;
    struct id_set ranks, threads;
};

struct region {
    long double calls;
    long double elapsed; /* its own part of the whole run's time */
    struct extent extent;
    struct tally *tallies; /* by quantity; later quantities are those that it never had */
    size_t tally_count;
};

struct note {
    enum note_kind kind;
    const char *subject, *text;
    long double times;
    struct extent extent;
};

struct process {
    int64_t rank, pid;
    const char *host;   /* or NULL */
    uint32_t host_node; /* among the job's hosts, or 0 */
};

/* It begins zeroed. */
struct job {
    char *id;
    char *command, *started; /* of its first process, or NULL */
    struct quantity *quantities;
    size_t quantity_count, quantity_capacity;
    struct name_tree tree;
    struct region *regions; /* parallel to the tree */
    size_t region_capacity;
    struct process *processes;
    size_t process_count, process_capacity;
    size_t thread_count, threads_seen; /* with regions, and with or without */
    struct place *threads;             /* those with regions, if each process is kept */
    size_t kept_thread_count, thread_capacity;
    struct id_set ranks, ranks_marking_mpi;
    uint32_t stated_size; /* the most ranks that a file says the job has, or 0 */
    struct name_tree hosts, thread_names;
    struct cpu_time cpu_time; /* with the cause from the process that left most uncovered */
    long double most_uncovered;
    size_t threads_without_regions; /* in the processes that do not tell their CPU time */
    bool is_flat;
    bool has_functions, is_undercounted; /* as in a profile */
    struct census census;
    bool marks_mpi, has_spent_budget; /* some process */
    struct note *notes;
    size_t note_count, note_capacity;
    struct name_tree note_keys; /* kind, subject, text */
    size_t *note_of_key;        /* counted from 1 */
    size_t key_capacity;
};

/* How many ranks it had: as its files say, or else up to the highest that left one. */
size_t job_size(const struct job *job);
/* How many of those left no file. */
size_t job_missing_count(const struct job *job);
/* Puts them in a zeroed set, which the caller frees. Fails only for lack of memory. */
bool job_missing_ranks(const struct job *job, struct id_set *missing);

/* Whether threads that no region could count used enough of its CPU time for a warning. */
bool job_misses_cpu_time(const struct job *job);

/*
 * Finds the job's quantity for each of the profile's: the one of that name, or else another
 * spelling of the event, or else a new one. Two never get the same, since it would then count
 * twice. Returns how many the job would have.
 */
size_t job_match_quantities(const struct job *job, const struct profile *profile,
                            size_t in_job[MAX_QUANTITIES]);
/* Refuses a profile that cannot be added to the others. */
bool job_accepts(const struct job *job, const struct profile *profile);
/* Drops its events that the job has with another type. Fails only for lack of memory. */
bool job_drop_clashing_events(const struct job *job, struct profile *profile);
void job_free(struct job *job);

#endif
