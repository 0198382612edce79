/* The ways in which this machine can time a program, and count its work. */
#ifndef CLI_ROOFLINE_METHODS_H
#define CLI_ROOFLINE_METHODS_H

#include "cli/commands/roofline/options.h"
#include "cli/commands/roofline/work.h"
#include "system/error.h"

#define CPU_TIME_EVENT "task-clock"

/* A cause is "" if the way is open. */
struct methods {
    struct counting counters;
    char cannot_time_functions[ERROR_SENTENCE_SIZE];
    char cannot_count_regions[ERROR_SENTENCE_SIZE], cannot_count_functions[ERROR_SENTENCE_SIZE];
    const char *cannot_simulate; /* or NULL */
};

/* The library must be initialised. It makes the counts ready for sampling the plain run. */
bool methods_find(struct methods *methods, struct address_counts *timed);

/* These complain if the answer is no. */
bool methods_suit_process(void);
bool methods_suffice(const struct methods *methods, const struct roofline_options *options,
                     bool for_regions);

bool methods_need_simulator(const struct methods *methods, const struct roofline_options *options,
                            bool for_regions);

#endif
