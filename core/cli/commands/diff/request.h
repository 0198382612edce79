/* What the options of papi diff ask for. */
#ifndef CLI_DIFF_REQUEST_H
#define CLI_DIFF_REQUEST_H

#include <stdbool.h>
#include <stddef.h>

#include "cli/support/texts.h"

/* A value for one event, which is NAN if the event is only named. */
struct event_setting {
    char *event;
    long double value;
};

struct setting {
    long double general; /* NAN if there is none */
    struct event_setting *by_event;
    size_t count, capacity;
};

struct request {
    struct setting percent, amount; /* the events of -e are among the first's */
    struct texts regions;
    struct texts allowed_endings; /* as the notes of a job spell them */
    bool allows_missing_ranks, allows_other_size, allows_left_open, allows_undercounted;
    bool includes_mpi;
};

#define EMPTY_REQUEST ((struct request){.percent.general = NAN, .amount.general = NAN})

/* Each takes the argument of an option, or refuses it. */
bool request_take_events(struct request *request, const char *list);
bool request_take_percentages(struct request *request, const char *list);
bool request_take_amounts(struct request *request, const char *list);
bool request_take_allowances(struct request *request, const char *list);

bool request_has_gate(const struct request *request);
/* Refuses options that do not go together. */
bool request_check(const struct request *request);
void request_free(struct request *request);

#endif
