/* Events of any kind by name and by code, and what each is made of. */
#ifndef EVENTS_EVENTS_H
#define EVENTS_EVENTS_H

#include "events/natives.h"
#include "events/presets.h"
#include "events/user_events.h"

struct term {
    const struct native *native;
    int32_t weight;
    bool begins_operand;
    uint8_t core_kind; /* from 1, if it counts on only one of a hybrid CPU's kinds of core */
};

/*
 * An event as a weighted sum of encoded natives, or as a formula whose operands are such sums.
 * Its pointers hold until shutdown.
 */
struct definition {
    const char *name;
    const char *note;                      /* the user's, or "" */
    struct preset_rows rows;               /* of the preset that it is, or is another name of */
    const char *advice;                    /* what to use if it does not fit, or NULL */
    const struct user_event *user;         /* the user's row, or NULL */
    const struct formula_program *formula; /* or NULL */
    uint32_t term_count;
    struct term terms[PAPI_MAX_INFO_TERMS];
};

int event_code_of(const char *name, int *code);
/* Gives the name and the description of an event, whether or not it can be counted. */
int event_identify(int code, const char **name, const char **description);
int event_define(int code, struct definition *definition);
/* A PAPILLON_KIND_*. */
int event_kind(const struct definition *definition);
/* Is its value over two stretches of time the sum of its values over each? A ratio's is not. */
bool event_adds_up(const struct definition *definition);

uint32_t event_counter_count(const struct definition *definition);
/* Appends the event's counters to a request that has room for them. */
void event_append(const struct definition *definition, struct request *request);

/* Does the event open and get a counter in this scope? */
int event_check(int code, struct scope scope);
/* The same, without recording a failure. */
bool event_is_available(int code, struct scope scope);

#endif
