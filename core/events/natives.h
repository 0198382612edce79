/* The native events that have a code. All of this runs under the library's lock. */
#ifndef EVENTS_NATIVES_H
#define EVENTS_NATIVES_H

#include "sources/source.h"

/* It stays where it is until natives_clear. */
struct native {
    const char *name;
    int code;
    struct source_event event; /* before its first use, a listed one has only a description, and its
                                  component's source */
    bool is_listed;
    const struct native *next_event;
    const struct native *next_unit_mask;
    /* Where events change: */
    uint64_t changes;       /* of its source, when it was last found */
    struct native *earlier; /* had this name and code, and sets may still refer to it */
};

/*
 * Finds or makes the native with this name. Letter case matters only where events change, since a
 * program chooses their names. May give SOURCE_UNKNOWN_NAME.
 */
int natives_by_name(const char *name, struct native **native);
/* Returns NULL for an unknown code. */
struct native *natives_by_code(int code);
/* May give SOURCE_UNKNOWN_NAME. */
int natives_encode(struct native *native);
/* If the code's event has changed since it was found, a new native takes over the code. */
int natives_renew(int code);
/* Gives a code to every event that the component lists, and links them. */
int natives_first_listed(int component, const struct native **first);
void natives_clear(void);

#endif
