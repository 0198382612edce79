/* What an event means, as the library describes it, and the words for that in files and in JSON. */
#ifndef CLI_METRICS_DESCRIPTOR_H
#define CLI_METRICS_DESCRIPTOR_H

#include <jansson.h>
#include <papillon.h>
#include <stdbool.h>

/* Where a count comes from, with the weakest last. */
enum count_label { COUNT_MEASURED, COUNT_ESTIMATED, COUNT_SCALED, COUNT_SIMULATED, COUNT_MODELLED };

/* "measured", "estimated", "scaled", "simulated" or "modelled". */
const char *count_label_name(enum count_label label);
enum count_label count_label_weaker(enum count_label one, enum count_label other);
/* Whether this process measures, simulates or models the event. */
enum count_label count_label_of_event(int code);

/* An exact total of a thread, without a unit. */
void descriptor_of_plain_count(papillon_event_t *event, const char *name);
/* Asks the library. An unknown name stands for a plain count, and records no failure. */
void descriptor_look_up(papillon_event_t *event, const char *name);

/* The number that a set's value of the event stands for. */
double descriptor_number_in(const papillon_event_t *event, long long value);
/* Whether it counts nanoseconds. */
bool descriptor_is_clock(const papillon_event_t *event);
/* The label, or "estimated" if that is weaker and the event is an estimate. */
enum count_label descriptor_label(const papillon_event_t *event, enum count_label label);
/* "thread", "process" or "host". */
const char *descriptor_scope_name(const papillon_event_t *event);
/* "integer" or "real". */
const char *descriptor_number_name(const papillon_event_t *event);
/* "total" or "level". */
const char *descriptor_quantity_name(const papillon_event_t *event);
/* "exact" or "estimated", for a count with this label. */
const char *descriptor_accuracy_name(const papillon_event_t *event, enum count_label label);

/* Whether a file's definition of the event leaves nothing for the library to tell. */
bool descriptor_is_in(const json_t *definition);
/* Takes over what the definition says. After a failure, error_sentence has the cause. */
bool descriptor_read(papillon_event_t *event, const char *name, const json_t *keys);

#endif
