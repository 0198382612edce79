/* The events that cannot be counted, gathered by cause. */
#ifndef CLI_REFUSALS_H
#define CLI_REFUSALS_H

#include <stdbool.h>

struct refusal;

/* Returns false if memory is short. */
bool refusals_add(struct refusal **refusals, const char *event, const char *cause);
/* Prints each cause with its events, or with only the first few of them. */
void refusals_print(const struct refusal *refusals, bool every_event);
void refusals_free(struct refusal *refusals);

#endif
