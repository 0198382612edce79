/* The sentences about a job that the terminal and the page share. */
#ifndef CLI_VIEWS_REMARKS_H
#define CLI_VIEWS_REMARKS_H

#include "cli/model/job.h"

/* Takes each sentence, under a word such as "Missing". It fails only for lack of memory. */
struct remark_sink {
    bool (*take)(void *context, const char *word, const char *text);
    void *context;
};

bool remark(struct remark_sink sink, const char *word, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Its missing ranks, its dropped events, its misuse, and whatever else leaves it incomplete. */
bool remark_on_problems(struct remark_sink sink, const struct job *job);

/* How to get some, for a run that has no regions. */
extern const char no_regions_advice[];
bool remark_if_no_regions(struct remark_sink sink, const struct job *job);

#endif
