/*
 * A walk through a component's devices, which offers their events. The same walk lists them all,
 * and finds one by its name. It runs under the library's lock.
 */
#ifndef SOURCES_HOST_WALK_H
#define SOURCES_HOST_WALK_H

#include <papi.h>

#include "sources/host/host_counter.h"
#include "system/text.h"

struct host_event {
    char name[PAPI_MAX_STR_LEN];
    const char *short_name;  /* if not NULL, the canonical name: one that is alike on all hosts */
    const char *description; /* lives as long as the process */
    const char *units;
    bool is_estimate;
    bool is_setting; /* and no measurement, so it does not show that the component works */
    bool is_writable;
    struct host_counter counter;
};

struct host_walk {
    const char *wanted; /* a name without its component, or NULL for every event */
    /* Any result but PAPI_OK ends the walk, and becomes its result. */
    int (*take)(struct host_walk *walk, const struct host_event *event);
};

/* Whether the walk is for every event, or for one with this name. Other spellings can be tried. */
bool host_wants(const struct host_walk *walk, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Whether it may want a name that begins so. That saves looking at the other devices. */
bool host_wants_some(const struct host_walk *walk, const char *prefix);
int host_offer(struct host_walk *walk, const struct host_event *event);

/* Fills an array, such as an event's name. A text that does not fit becomes "". */
#define HOST_PRINT(array, ...) host_print(array, sizeof(array), __VA_ARGS__)
void host_print(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For a description that is no constant. It is stored once, however often it is given. */
int host_describe(struct host_event *event, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Removes the digits with which the text begins. Fails if there are none. */
bool host_skip_number(struct span *text, uint64_t *number);

/*
 * Steps through the entries of a folder, or the rows of a file. A missing one has none. An
 * entry is terminated too.
 */
typedef int host_step(struct host_walk *walk, struct span item, void *context);
int host_walk_folder(struct host_walk *walk, const char *path, host_step *step, void *context);
int host_walk_rows(struct host_walk *walk, const char *path, host_step *step, void *context);

#endif
