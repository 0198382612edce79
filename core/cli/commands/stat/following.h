/* The ways in which papi stat follows a program: through the kernel, or through the simulator. */
#ifndef CLI_STAT_FOLLOWING_H
#define CLI_STAT_FOLLOWING_H

#include <papillon.h>
#include <stdbool.h>
#include <sys/types.h>

/* After a failure of an operation, error_sentence has the cause. */
struct following {
    bool is_simulated;
    const char *heading;        /* that stands before the command */
    const char *time_remark;    /* that stands beside the elapsed time */
    bool shows_cpu_times;       /* which otherwise are not the program's */
    const char *default_groups; /* for a user who names no event */
    bool lists_refused_defaults;
    const char *fallback_group; /* where none of the chosen events can be counted, or NULL */
    const char *control_event;  /* that is above 0 for any program that was counted */
    const char *cause_of_no_count;

    /* Takes an empty set. */
    bool (*configure)(int set);
    /* Returns NULL, or why the event's count would not be the program's. */
    const char *(*objection_to)(const PAPI_event_info_t *event);
    /* Once the set has its events. Sets the path of a scratch file to remove at the end, if any. */
    bool (*prepare)(int set, char **scratch);
    /* Counts the child from its exec on, with all that it starts. */
    bool (*start)(int set, pid_t child);
};

/* The way that suits this process. */
const struct following *following_choose(void);

#endif
