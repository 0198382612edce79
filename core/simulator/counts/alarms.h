/*
 * Signals a thread when a sum has gained its period. Translated code adds the most that each block
 * can gain to the thread's budget, and has the alarms checked once that is used up.
 */
#ifndef SIMULATOR_COUNTS_ALARMS_H
#define SIMULATOR_COUNTS_ALARMS_H

#include "simulator/protocol.h"
#include "simulator/support/context.h"

struct alarms {
    struct alarm *first;
};

/* The caller of each of these holds the accounts' lock. */
struct alarm *alarm_set(struct alarms *alarms, struct context *context, const struct sim_sum *sum,
                        uint64_t period, uint64_t first, int signal);
void alarm_clear(struct alarm *alarm);
/* Signals the calling thread for those that are due, and renews its budget. */
void alarms_check(const struct alarms *alarms, struct context *context);

#endif
