/* The sums, the shares and the words for the costs of a profile. */
#ifndef CLI_PROFILING_VIEWS_COSTS_H
#define CLI_PROFILING_VIEWS_COSTS_H

#include "cli/profiling/code_profile.h"
#include "cli/ui/display.h"

/* As the JSON has them: "double", and "scalar" or "256". */
extern const char *const precision_names[FLOP_PRECISIONS];
extern const char *const width_names[FLOP_WIDTHS];
/* As a sentence has them: "scalar" or "256-bit". */
extern const char *const width_words[FLOP_WIDTHS];

/* The event that orders the functions: the first one that was counted, if any was. */
size_t leading_event(const struct code_profile *profile);

/* Of the event's total, or 0 if that is not above 0. */
double share_of_event(const struct code_profile *profile, const int64_t *values, size_t event);
double leading_share(const struct code_profile *profile, const struct code_cost *cost);
double share_of_flops(const struct code_profile *profile, int64_t flops);
/* In any event, or in the flops. */
double largest_share(const struct code_profile *profile, const struct code_cost *cost);

/* The numbers of all objects, or of all processes, by falling cost: a new array, or NULL. */
uint32_t *objects_by_cost(const struct code_profile *profile);
uint32_t *processes_by_cost(const struct code_profile *profile);

void add_cost(struct code_cost *sum, const struct code_cost *part,
              const struct code_profile *profile);
int64_t flops_in_all(const struct code_cost *cost);
int64_t flops_of_width(const struct code_cost *cost, enum flop_width width);

/* A duration, or a count in three digits. */
const char *format_cost(char text[NUMBER_TEXT_SIZE], const struct profiled_event *event,
                        int64_t value);
/* What follows "50% of" in a sentence. */
const char *event_in_words(const struct profiled_event *event);

#endif
