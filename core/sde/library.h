/* The libraries that have events, and the full names of those. */
#ifndef SDE_LIBRARY_H
#define SDE_LIBRARY_H

#include "sde/event.h"

/* With "sde:::" and a recorder's suffix, the longest still fits PAPI's 1024 bytes. */
enum { LONGEST_NAME = 1000, NAME_SIZE = LONGEST_NAME + sizeof ":MED" };

struct library {
    enum handle_mark mark;
    struct library *next;
    char name[];
};

papi_handle_t library_open(const char *name);

/* These two check a handle that is not NULL. The second gives "LIBRARY::NAME". */
int library_check(const struct library *library);
int library_name_event(const struct library *library, const char *name, char full[NAME_SIZE]);

/* Refuses a name that is not registered. */
int library_find_event(const struct library *library, const char *name, struct sde_event **event);

#endif
