/* The words in a thread's page of counters, and how an event is summed from them. */
#ifndef SIMULATOR_COUNTS_COUNTERS_H
#define SIMULATOR_COUNTS_COUNTERS_H

#include "simulator/protocol.h"

/* The commonest counters exist several times, so that one block need not wait for the one before.
 */
enum { STRIPES = 16, FP_STRIPES = 4 };
enum { FP_FORMS = SIM_FP_KINDS * SIM_FP_SHAPES };

/* They follow those of enum sim_counter. */
enum {
    COUNTER_STRIPES = SIM_COUNTERS,
    COUNTER_PARTIAL_FP = COUNTER_STRIPES + STRIPES, /* instructions on some lanes, as with a mask */
    COUNTER_WHOLE_FP = COUNTER_PARTIAL_FP + FP_FORMS,         /* the others, stripe by stripe */
    COUNTER_LANES = COUNTER_WHOLE_FP + FP_STRIPES * FP_FORMS, /* that the former worked on */
    COUNTERS = COUNTER_LANES + FP_FORMS
};
enum { COUNTER_PAGE_BYTES = 4096 };
_Static_assert(COUNTERS * sizeof(uint64_t) <= COUNTER_PAGE_BYTES,
               "the counters must fit in a page");

static inline unsigned fp_form(unsigned kind, unsigned shape)
{
    return kind * SIM_FP_SHAPES + shape;
}

static inline unsigned flops_in_lane(unsigned kind)
{
    return kind == SIM_FP_FMA ? 2 : 1;
}

unsigned lanes_of_shape(unsigned shape);

/* The counters may be those of a thread that is running. */
uint64_t counters_sum(const volatile uint64_t counters[COUNTERS], const struct sim_sum *sum);

#endif
