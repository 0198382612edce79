/* The own time and counts of each call path in one run's region files, outside MPI. */
#ifndef CLI_ROOFLINE_REGION_TOTALS_H
#define CLI_ROOFLINE_REGION_TOTALS_H

#include "cli/commands/roofline/work.h"
#include "cli/model/name_tree.h"

/* Sums over the processes, without the regions inside. A count is NAN unless every call has one. */
struct path_totals {
    double calls, inner_calls;
    double thread_seconds; /* the wall-clock time of each thread that began it */
    double seconds_in_mpi; /* which that leaves out */
    double counts[MAX_PROFILED_EVENTS];
    double counts_of_beginners[MAX_PROFILED_EVENTS]; /* without the threads that it only covers */
    double counts_with_inner[MAX_PROFILED_EVENTS];
    double beginners;    /* the threads of each process that can have been in it at once */
    double threads_seen; /* that each process had at once */
    uint32_t processes;
    uint32_t ranks;         /* the most of one job among those */
    double process_seconds; /* for which those lived */
};

/* It begins zeroed. */
struct region_totals {
    struct name_tree tree;
    struct path_totals *paths; /* parallel to the tree */
    size_t path_capacity;
    enum count_label labels[MAX_PROFILED_EVENTS];
    bool lacks_ranks;   /* some job has more ranks than left a file on this host */
    bool lacks_threads; /* no region could count some threads that worked */
    bool lacks_mpi;     /* the time inside MPI is not marked in some rank */
    bool has_misuse;
};

/* The events are those that the counts are kept of. A bad file is a failure, with a cause. */
bool region_totals_read(struct region_totals *totals, char *const *files, size_t file_count,
                        const struct counting *events);
void region_totals_free(struct region_totals *totals);

#endif
