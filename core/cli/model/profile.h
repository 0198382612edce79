/* One process's region file, with its records added up by thread and call path. */
#ifndef CLI_MODEL_PROFILE_H
#define CLI_MODEL_PROFILE_H

#include "cli/metrics/value.h"
#include "cli/model/call_costs.h"
#include "cli/model/name_tree.h"

enum {
    NEWEST_FORMAT = 1,
    MAX_FILE_MEBIBYTES = 512,
    MAX_DEPTH = 10000,
    MAX_NAME_BYTES = 4096,
    MAX_CALL_PATHS = 1000000,
    MAX_EVENTS = 256 /* as many as regions can count */
};

/* What a record has a value of: these two clocks, and then the events. */
enum { WALL_TIME, CLOCK_TICKS, FIRST_EVENT, MAX_QUANTITIES = FIRST_EVENT + MAX_EVENTS };

/* What processes counted from their start to their end, inside regions or not. */
struct run_total {
    long double sum;
    uint32_t process_count; /* that tell it */
    bool is_since_first_region;
};

struct quantity {
    char *name;
    papillon_event_t descriptor;
    enum count_label label;
    bool lacks_label;  /* upstream does not say whether it has scaled a count */
    bool is_instant;   /* a level, or a reading of a total: calls do not add up */
    double coverage;   /* the least share of the time that a thread counted it */
    double per_sample; /* how much a sample stands for on average, or 0 */
    struct run_total whole_run;
};

/* A quantity in one row. */
struct amount {
    long double own;    /* what the row's thread counted */
    long double joined; /* the part of that in calls whose parent is in another thread */
    long double others; /* what other threads counted in the calls that cover them */
    long double in_mpi, joined_in_mpi, others_in_mpi; /* parts of those three, or NAN */
    long double exclusive;                            /* of own and others together, or NAN */
    bool has_count;                                   /* of some call */
    bool has_gap;                                     /* some call was not counted */
    bool covers_others;                               /* some call covered the other threads */
    bool lacks_others;                                /* some call should have, and could not */
};

/* A thread, or all the threads of a process that had one OpenMP number. */
struct worker {
    uint32_t number;
    char *name; /* NULL if it goes by its OpenMP number, or the file has no names */
};

/* A call path in one worker. The tree's root stands for all regions together. */
struct profile_row {
    uint32_t worker, node;
    int64_t calls;
};

enum note_kind {
    NOTE_FOREIGN_PMU,
    NOTE_DROPPED,
    NOTE_MISUSE,
    NOTE_UNCOUNTED,
    NOTE_ENDED_EARLY,
    NOTE_KINDS
};

/* The text of an early ending is the file's "ended_by", or this and a status other than 0. */
#define ENDING_BY_STATUS "exit status "
/* Returns 0 for any other ending. */
long ending_exit_status(const char *text);

struct profile_note {
    enum note_kind kind;
    char *subject; /* the dropped event, the misused region, or "" */
    char *text;    /* the cause or the problem */
    uint32_t thread;
    int64_t times;
};

/* Where a file comes from. Upstream's files have none of it, and leave the texts NULL. */
struct origin {
    char *job_id, *host, *command, *started;
    int64_t pid;
    int64_t rank;         /* or -1 */
    int64_t size;         /* the number of ranks in the job, or 0 */
    int64_t threads_seen; /* with or without regions */
};

/* In nanoseconds, over all threads. All is 0 if the file does not tell. */
struct cpu_time {
    long double all, before_regions;
    long double uncovered;   /* of the threads that no region could count */
    char *uncovered_because; /* or NULL */
};

/* Of the command that `papi profile` ran. */
struct census {
    size_t process_count, rank_count, thread_count;
};

struct profile {
    struct origin origin;
    struct quantity *quantities;
    size_t quantity_count;
    struct worker *workers;
    size_t worker_count, worker_capacity;
    struct profile_note *notes;
    size_t note_count, note_capacity;
    struct cpu_time cpu_time;
    bool marks_mpi, has_spent_budget;
    bool has_functions;   /* in place of regions, and without times and calls */
    bool is_undercounted; /* its samples have missed some work */
    struct census census; /* only then */

    /* Its regions, which come last. */
    struct name_tree tree;
    struct profile_row *rows; /* worker by worker, each beginning with the root */
    size_t row_count, row_capacity;
    struct amount *amounts; /* for each row, one for each quantity */
    size_t amount_capacity;
    struct call_costs *costs; /* for each node, one for each quantity */
    size_t cost_count;
    long double *elapsed; /* each node's own part of the whole run's time, or NULL */
};

static inline struct amount *profile_amount(const struct profile *profile, size_t row,
                                            size_t quantity)
{
    return &profile->amounts[row * profile->quantity_count + quantity];
}

static inline struct call_costs *profile_costs(const struct profile *profile, uint32_t node,
                                               size_t quantity)
{
    return &profile->costs[node * profile->quantity_count + quantity];
}

/* These fail only for lack of memory. */
bool profile_add_row(struct profile *profile, uint32_t worker, uint32_t node);
bool profile_reserve_costs(struct profile *profile);
struct profile_note *profile_add_note(struct profile *profile, enum note_kind kind);
/* Says in a note that the report lacks something of the subject. */
bool profile_note_loss(struct profile *profile, const char *subject, const char *text);
/* Takes an event out with all its values, and notes the cause, which is a clause. */
bool profile_drop_event(struct profile *profile, size_t quantity, const char *cause);

/* The first row after those of the worker whose root is given. */
size_t profile_end_of_worker(const struct profile *profile, size_t root);
/* Whether a process's value is the sum of its threads', and not the highest of them. */
bool profile_quantity_adds_up(const struct profile *profile, size_t quantity);

/* A copy that has no regions, and shares all the rest. */
struct profile profile_without_regions(const struct profile *profile);
void profile_free_regions(struct profile *profile);
void profile_free(struct profile *profile);

const char *note_kind_name(enum note_kind kind);
/* Whether it concerns a thread, and not a whole process. */
bool note_kind_has_thread(enum note_kind kind);

/* "unlabelled", or the name of its label. */
const char *quantity_label(const struct quantity *quantity);
bool quantity_is_simulated(const struct quantity *quantity);
/* Whether they are spellings of one event. */
bool quantities_are_synonyms(const struct quantity *one, const struct quantity *other);
/* Whether the threads of a process see one and the same count. */
bool quantity_is_shared(const struct quantity *quantity);
/* Such as "of the whole process", or NULL for an event of a thread. */
const char *quantity_scope_remark(const struct quantity *quantity);
/* Whether it has a sum over a job. Of the instant ones, only amounts of memory do. */
bool quantity_has_total(const struct quantity *quantity);

#endif
