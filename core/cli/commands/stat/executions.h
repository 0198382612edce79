/* Runs the command as often as asked, and keeps what each run counted. */
#ifndef CLI_STAT_EXECUTIONS_H
#define CLI_STAT_EXECUTIONS_H

#include "cli/commands/stat/plan.h"
#include "cli/launch/region_files.h"

enum execution_clock { CLOCK_ELAPSED, CLOCK_USER, CLOCK_SYSTEM, EXECUTION_CLOCKS };

struct execution {
    double seconds[EXECUTION_CLOCKS];
    long long *values; /* by slot */
    double *shares;    /* of the time that each was counted; with 0, the value means nothing */
};

static inline bool execution_has_value(const struct execution *execution,
                                       const struct planned_event *event)
{
    return !event->cause && execution->shares[event->slot] > 0;
}

struct executions {
    struct execution *each;
    size_t count; /* 0 if the command could not be executed */
    size_t capacity;
    size_t wanted;
    int status;        /* of the latest, as from waitpid */
    bool omits_latest; /* which ended otherwise than the first, or was interrupted */
    char *loss;        /* why some run has no counts, or NULL */
};

/* After a failure, error_sentence has the cause, and the runs so far stand. */
bool executions_perform(struct executions *executions, const struct plan *plan,
                        const struct region_files *regions, char **command);
void executions_free(struct executions *executions);

#endif
