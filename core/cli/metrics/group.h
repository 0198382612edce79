/* A metric group: events, and formulas over them. docs/stat.md gives the format of its file. */
#ifndef CLI_METRICS_GROUP_H
#define CLI_METRICS_GROUP_H

#include <stdbool.h>
#include <stddef.h>

#include "system/formula.h"

enum { GROUP_MAX_EVENTS = 64, GROUP_MAX_METRICS = 64, GROUP_MAX_CHOICES = 8, GROUP_MAX_TERMS = 8 };

/* A formula's operand is the index of an event, or this for the wall clock. */
enum { OPERAND_SECONDS = GROUP_MAX_EVENTS };

struct group_term {
    char *name;
    char *canonical_name;
};

/* One event, or a formula whose operands are several. */
struct group_choice {
    struct group_term *terms;
    size_t term_count;
    struct formula_program *formula; /* or NULL */
};

struct group_event {
    char *variable;                                 /* its name in formulas */
    struct group_choice choices[GROUP_MAX_CHOICES]; /* the first that there is stands for it */
    size_t choice_count;
    bool is_optional; /* formulas take it for 0 if there is none of them */
};

struct metric {
    char *name;
    char *unit; /* or NULL */
    char *note; /* its caveats, or NULL */
    char *text; /* of the formula */
    struct formula_program *formula;
};

/* What comes from inside the file is UTF-8 without control characters. */
struct metric_group {
    struct metric_group *next;
    char *name;
    char *path;   /* NULL if it is built in */
    char *source; /* the whole file */
    char *about;  /* or NULL */
    char *note;   /* or NULL */
    struct group_event events[GROUP_MAX_EVENTS];
    size_t event_count;
    struct metric metrics[GROUP_MAX_METRICS];
    size_t metric_count;
};

/* The path may be NULL. After a failure, error_sentence has the file, the line and the cause. */
struct metric_group *metric_group_parse(struct span name, const char *path, struct span text);
/* Frees the groups that follow it too. */
void metric_group_free(struct metric_group *group);

#endif
