/* What papi roofline has found. After a failure, error_sentence has the cause. */
#ifndef CLI_ROOFLINE_RESULTS_H
#define CLI_ROOFLINE_RESULTS_H

#include "cli/commands/roofline/bounds.h"
#include "cli/support/texts.h"
#include "sources/simulation.h"

/* Each number of threads costs a measurement of its own. */
enum { MAX_TEAMS = 3 };

/* A region without the regions inside it, or a function with the small ones inlined into it. */
struct kernel {
    char *name;
    char *path; /* of a region; otherwise NULL */
    char *file; /* or NULL */
    uint32_t line;
    double calls;   /* of a region */
    double samples; /* of a function */
    double seconds, share;
    double cpu_seconds; /* of all its threads, or NAN */
    double idle_share;  /* of its time, in which its threads had no CPU */
    uint32_t threads;
    struct work work;
    const char *unjudged_because; /* a clause, or NULL if it has the members below */
    const struct ceilings *ceilings;
    struct bounds bounds;
    bool outruns_memory; /* so that its modelled traffic to memory was dropped */
};

/* It begins zeroed. */
struct roofline {
    char **command;
    time_t started;
    double seconds;    /* of the plain run */
    int second_status; /* as from waitpid; that of the plain run was 0 */
    bool has_regions;  /* as its kernels */
    bool is_simulated;
    struct cache_shape caches[MODELLED_CACHES]; /* of the simulation */
    bool models_part_of_l3;                     /* the part that the ceilings found */
    enum count_label time_label, flop_label, byte_label;
    struct kernel *kernels;
    size_t kernel_count, kernel_capacity;
    struct ceilings ceilings[MAX_TEAMS]; /* by rising number of threads */
    size_t ceiling_count;
    struct texts warnings; /* each of them once */
};

/* It copies the texts, which but for the name may be NULL. */
bool roofline_add_kernel(struct roofline *roofline, const struct kernel *kernel);
void roofline_free(struct roofline *roofline);

#endif
