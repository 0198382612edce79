/* How a region's values of one quantity add up: over the threads of a process, and over the job. */
#ifndef CLI_MODEL_TALLY_H
#define CLI_MODEL_TALLY_H

#include "cli/model/job.h"

/* One part in this many is too little to change who is busiest. */
enum { NEGLIGIBLE_PARTS = 20 };

/* In the process that is being merged. It begins zeroed. */
struct process_tally {
    long double value, in_mpi; /* the second is a part of the first */
    long double highest_exclusive;
    long double joined; /* the part of the threads' own values whose parent is in another thread */
    struct spread team; /* each thread's own value */
    uint32_t thread_count;
};

/* Its value outside MPI. It is NAN if the part in MPI is unknown, or cannot be a part of it. */
long double process_work(const struct process_tally *process);
/* Whether so much of a thread's value may lie in MPI that one who waits could pass for the busiest.
 */
bool waiting_is_notable(long double in_mpi, long double highest);

void tally_add_thread(struct tally *tally, struct process_tally *process,
                      const struct amount *amount, bool adds_up, struct place place);
/* Follows the threads, for a clock. The process never had more than `threads_seen` at once. */
void process_fit_time(struct process_tally *process, int64_t threads_seen);
/* The same for a total that they all see. */
void process_fit_shared(struct tally *tally, struct process_tally *process);
/* Follows the threads of the job's latest process. Fails only for lack of memory. */
bool tally_add_process(struct tally *tally, const struct process_tally *process,
                       const struct quantity *quantity, const struct job *job);

/* The parts of a tally whose processes had no marks, so that all they did counts as work. */
struct mpi_tally tally_without_mpi(const struct tally *tally);
/*
 * Whether several threads saw a shared total rise. Files do not say if they saw the same counts, so
 * the truth lies between the most that one saw and the sum of what all saw.
 */
bool tally_is_lower_bound(const struct tally *tally, const struct quantity *quantity);

#endif
