/* The events that all regions of the process count: those of PAPI_EVENTS, or the defaults. */
#ifndef REGIONS_SELECTION_H
#define REGIONS_SELECTION_H

#include "events/descriptor.h"
#include "regions/output.h"
#include "sets/set.h"

/* Whatever domain the program chooses for its sets. A name's modifiers can ask for other modes. */
#define REGION_DOMAIN PAPI_DOM_USER
#define REGION_DOMAIN_NAME "user"

struct selected_event {
    char *key; /* its name in the file */
    int kind;  /* PAPILLON_KIND_* */
    struct descriptor descriptor;
    bool is_instant; /* as a level always is */
};

struct dropped_event {
    char *name;
    char *cause;
};

/* It never changes after selection_make. */
struct selection {
    const struct request *request;
    size_t total_count; /* in a snapshot */
    size_t event_count;
    struct selected_event *events;
    bool *instant_totals; /* which totals belong to an instant event; NULL if none does */
    bool is_plain;        /* each event's value is what one counter counted during the call */
    size_t dropped_count;
    struct dropped_event *dropped;
    const char *pmu_warning; /* or NULL */
};

extern __attribute__((visibility("hidden"))) struct selection selection;

/* Puts a value of that event as a JSON number. Safe in a signal handler. */
void selection_put_value(struct output *output, size_t event, int64_t value);

static inline bool selection_is_instant(size_t total)
{
    return selection.instant_totals && selection.instant_totals[total];
}

/* Does PAPI_EVENTS turn regions off? */
bool selection_is_none(void);
/*
 * Drops what cannot be counted, with one line on stderr. Fails only if memory is short, and can
 * then be called again.
 */
int selection_make(void);

#endif
