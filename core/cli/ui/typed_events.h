/* The events that the options -e of a command line name. */
#ifndef CLI_UI_TYPED_EVENTS_H
#define CLI_UI_TYPED_EVENTS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TYPED_EVENTS = 256 };

/* It begins zeroed. Each spelling is there once, since a script will look for the one it gave. */
struct typed_events {
    char *names[MAX_TYPED_EVENTS];
    size_t count;
};

/* Adds the value of one -e. After a failure of these, error_sentence has the cause. */
bool typed_events_take(struct typed_events *events, const char *list, size_t most);
/* Refuses a name that means nothing to the library, which is a slip, and not worth a long run. */
bool typed_events_check(const struct typed_events *events);
void typed_events_free(struct typed_events *events);

#endif
