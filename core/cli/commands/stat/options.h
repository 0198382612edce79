/* The command line of papi stat. */
#ifndef CLI_STAT_OPTIONS_H
#define CLI_STAT_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "cli/metrics/group.h"
#include "cli/ui/typed_events.h"

enum { STAT_MAX_EVENTS = MAX_TYPED_EVENTS, STAT_MAX_REPEATS = 100000 };

struct stat_options {
    struct typed_events events;
    const char *groups[STAT_MAX_EVENTS]; /* each may be a list */
    size_t group_count;
    size_t repeats;
    bool simulates;
    bool writes_json;
    const char *output; /* or NULL */
    char **command;
};

/*
 * The options point into the arguments. After a failure, error_sentence has the cause. The events
 * must be freed even then.
 */
bool stat_options_read(struct stat_options *options, int argc, char **argv);

#endif
