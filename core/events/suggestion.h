/* The answer to a misspelt event name. */
#ifndef EVENTS_SUGGESTION_H
#define EVENTS_SUGGESTION_H

/* Records the failure, with the nearest known name. Runs under the library's lock. */
int suggestion_for_unknown(const char *name);

#endif
