/* Reads and writes events. Only a copy takes a lock or allocates. */
#ifndef SDE_VALUES_H
#define SDE_VALUES_H

#include "sde/event.h"

/* Calls the program's functions itself. */
extern const struct sde_gate direct_gate;

/* Wraps around. */
struct sde_number number_difference(struct sde_number left, struct sde_number right);

/* The meaning need not be the event's yet. Without a gate, only the traits are filled in. */
struct sde_reading value_of_meaning(struct sde_event *event, const struct meaning *meaning,
                                    const struct sde_gate *gate);

/* As in struct sde_provider. */
struct sde_facts value_describe(struct sde_event *event);
struct sde_reading value_read(struct sde_event *event, const struct sde_gate *gate);
void value_write(struct sde_event *event, int64_t value);
void *value_copy(struct sde_event *event, const struct sde_gate *gate);

#endif
