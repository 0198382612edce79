/* Lets the increments of a created counter wake a thread, once in each period. */
#ifndef SOURCES_SDE_ALARMS_H
#define SOURCES_SDE_ALARMS_H

#include "sources/sde/libsde.h"

/* Gives NULL if memory is short. */
struct alarm *alarm_take(struct interest *interest, uint32_t period);
/* The alarm may be NULL. */
void alarm_give_back(struct alarm *alarm);

/* For the calling thread. Periods begin at the counter's value "zero". Safe in a signal handler. */
int alarm_set(struct alarm *alarm, int64_t zero, int64_t now);
void alarm_clear(struct alarm *alarm);

#endif
