/* Two jobs side by side, matched by call path and by event. */
#ifndef CLI_DIFF_COMPARISON_H
#define CLI_DIFF_COMPARISON_H

#include <stdio.h>

#include "cli/commands/diff/request.h"
#include "cli/model/job.h"

enum side { OLD, NEW, SIDES };

static inline const char *side_name(enum side side)
{
    return side == OLD ? "old" : "new";
}

/* A quantity of either job. */
struct pair {
    const char *title;
    size_t index[SIDES];              /* in each job that has it */
    const struct quantity *of[SIDES]; /* NULL where a job lacks it */
    const char *obstacle;             /* why it cannot be compared, or NULL */
    bool is_outside_mpi;              /* its values leave out the waiting, which is noise */
    bool is_gate;
    long double percent, least_amount; /* of a gate: a rise must pass both to be a regression */
};

/* A call path of either job. */
struct path_match {
    uint32_t nodes[SIDES]; /* each job's own, or 0 */
    bool is_hidden;        /* from the text, as a function that has changed too little */
    bool is_chosen;        /* the others are shown only as the way to those that are */
};

/* It begins zeroed but for the first three members. */
struct comparison {
    const struct job *jobs[SIDES];
    bool is_one_file[SIDES]; /* by the user's choice, so that no rank is missing */
    const struct request *request;
    struct name_tree tree;
    struct path_match *matches; /* parallel to the tree */
    struct pair pairs[SIDES * MAX_QUANTITIES];
    size_t pair_count;
    size_t hidden_count;   /* of functions */
    struct texts troubles; /* why it must not pass, though it can be shown */
};

static inline bool compares_functions(const struct comparison *comparison)
{
    return comparison->jobs[OLD] && comparison->jobs[OLD]->has_functions;
}

static inline const char *comparison_noun(const struct comparison *comparison)
{
    return compares_functions(comparison) ? "function" : "region";
}

/* Refuses jobs that cannot even be shown side by side as the request asks. */
bool comparison_build(struct comparison *comparison);
void comparison_free(struct comparison *comparison);

/* Its steps after the pairs, in their order. */
bool comparison_check_coverage(const struct comparison *comparison);
bool comparison_match_regions(struct comparison *comparison);
bool comparison_choose_gates(struct comparison *comparison);
bool comparison_find_troubles(struct comparison *comparison);
bool comparison_rank_functions(struct comparison *comparison);

/* The root is in both jobs, and stands for all regions together. */
bool comparison_has(const struct comparison *comparison, enum side side, uint32_t node);
enum count_label pair_label(const struct pair *pair);

enum verdict {
    VERDICT_UNJUDGED, /* the event is no gate, or the region is not chosen */
    VERDICT_FINE,
    VERDICT_REGRESSION,
    VERDICT_UNCOUNTED, /* some call has no count */
    VERDICT_UNMATCHED  /* only one job has the region */
};

struct change {
    long double values[SIDES]; /* inclusive totals; NAN unless every call was counted */
    bool is_lower_bound[SIDES];
    long double share; /* (new - old) / old */
    enum verdict verdict;
};

struct change comparison_change(const struct comparison *comparison, const struct pair *pair,
                                uint32_t node);
size_t comparison_count(const struct comparison *comparison, enum verdict verdict);

/* The exit statuses, as of diff and cmp. */
enum outcome { OUTCOME_PASSED, OUTCOME_REGRESSION, OUTCOME_TROUBLE };
enum outcome comparison_outcome(const struct comparison *comparison);

/*
 * These fail only for lack of memory. Without pairs, there are only troubles to write. The text
 * leaves those to stderr if it goes to stdout.
 */
bool comparison_write_text(FILE *stream, const struct comparison *comparison);
bool comparison_write_json(FILE *stream, const struct comparison *comparison);

#endif
