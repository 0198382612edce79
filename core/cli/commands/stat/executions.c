#include "cli/commands/stat/executions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "cli/commands/stat/counters.h"
#include "cli/launch/child.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static size_t slots_of(const struct plan *plan)
{
    return (size_t)PAPI_num_events(plan->set);
}

static bool make_room(struct executions *executions, const struct plan *plan)
{
    if (!RESERVE(executions->each, executions->capacity, executions->count + 1))
        return false;
    struct execution *execution = &executions->each[executions->count];
    execution->values = calloc(slots_of(plan) + 1, sizeof *execution->values);
    execution->shares = calloc(slots_of(plan) + 1, sizeof *execution->shares);
    return (execution->values && execution->shares) || REFUSE_NO_MEMORY();
}

/* Fills in the run after the last, without counting it in. Sets the errno of its exec. */
static bool perform(struct executions *executions, const struct plan *plan, char **command,
                    int *failure)
{
    struct child child;
    if (!make_room(executions, plan) || !child_create(&child, command))
        return false;
    if (!counters_start(plan, child.pid)) {
        child_wait(&child, 0);
        child_reap(&child, NULL);
        return false;
    }
    const long long start = PAPI_get_real_nsec();
    *failure = child_release(&child);
    struct execution *execution = &executions->each[executions->count];
    while (!child_wait(&child, counters_seconds_between_reads(plan)))
        counters_refresh(plan, execution->values);

    execution->seconds[CLOCK_ELAPSED] = (double)(PAPI_get_real_nsec() - start) / 1e9;
    const bool is_counted = counters_stop(plan, execution->values, execution->shares);
    struct rusage usage = {0};
    executions->status = child_reap(&child, &usage);
    execution->seconds[CLOCK_USER] = seconds_of(usage.ru_utime);
    execution->seconds[CLOCK_SYSTEM] = seconds_of(usage.ru_stime);
    if (is_counted || *failure)
        return true;
    memset(execution->shares, 0, slots_of(plan) * sizeof *execution->shares);
    return executions->loss || copy_text(&executions->loss, error_sentence());
}

bool executions_perform(struct executions *executions, const struct plan *plan,
                        const struct region_files *regions, char **command)
{
    do {
        const int usual_status = executions->status;
        int failure = 0;
        if (!region_files_begin_run(regions, executions->count) ||
            !perform(executions, plan, command, &failure))
            return false;
        if (failure)
            complain("cannot run \"%s\": %s", command[0], strerror(failure));
        /* A run that was cut short would spoil the mean. */
        executions->omits_latest =
            executions->count && (executions->status != usual_status || child_interruption());
        if (failure || executions->omits_latest)
            break;
    } while (++executions->count < executions->wanted && !WIFSIGNALED(executions->status) &&
             !child_interruption());
    return true;
}

void executions_free(struct executions *executions)
{
    for (size_t i = 0; i < executions->capacity; i++) {
        free(executions->each[i].values);
        free(executions->each[i].shares);
    }
    free(executions->each);
    free(executions->loss);
}
