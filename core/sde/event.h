/*
 * An event, and what its name means at present. Nothing is freed that a handle or a reader could
 * point to, so a stale handle is harmless.
 */
#ifndef SDE_EVENT_H
#define SDE_EVENT_H

#include "sde/contract.h"
#include "sde/spread.h"

/* Prints the cause if that was asked for, and yields the code. */
#define REFUSE(code, ...) (SDE_ERROR(__VA_ARGS__), (code))
#define REFUSE_NO_MEMORY() REFUSE(SDE_ENOMEM, "An allocation failed.")

/* The first member of whatever a handle points to. */
enum handle_mark { MARK_OF_LIBRARY = 0x5de11b, MARK_OF_EVENT = 0x5dee7e };

enum origin { NOTHING, VARIABLE, CALLBACK, CREATED, GROUP, RECORDER, COUNTING_SET };

struct member {
    struct sde_event *event;
    struct member *next;
};

struct meaning {
    enum origin origin;
    uint32_t traits; /* a group also has the kinds of its members */
    const struct library *library;
    int type;       /* PAPI_SDE_int and the like; a group's operation; or a recorder's enum view */
    void *variable; /* or a callback's argument */
    papi_sde_fptr_t callback;
    struct member *members;
    struct sde_event *recorder;
    struct sde_number offset;     /* is added to the total */
    bool is_continued;            /* from an earlier registration, which somebody was counting */
    struct sde_number last_level; /* once it is unregistered */
};

struct sde_event {
    enum handle_mark mark;
    _Atomic(struct tally *) open_tally; /* NULL unless it is a created counter at present */
    _Atomic(struct sde_interest *) watcher;
    /* Each of these is made when the name first needs it. */
    struct tally *tally;
    _Atomic(struct series *) series;
    _Atomic(struct multiset *) multiset;

    _Atomic(struct description *) description;
    _Atomic(struct sde_event *) next;
    struct sde_event *next_in_bucket;
    /* Under the lock of changes: */
    uint64_t latest_visit;           /* of a walk through groups */
    struct sde_reading last_reading; /* during its library's shutdown */

    /* A reader holds one meaning, while a change fills in the other and then switches. */
    _Alignas(CACHE_LINE) atomic_uint current;
    atomic_int readers[2];
    _Atomic int64_t widened; /* the latest value of an int, continued past its wrap */
    struct meaning meanings[2];
    char name[];
};

/* Between these, the meaning stays valid. They never wait, and work in a signal handler. */
static inline const struct meaning *event_hold(struct sde_event *event)
{
    for (;;) {
        const unsigned index = event->current;
        event->readers[index]++;
        if (event->current == index)
            return &event->meanings[index];
        event->readers[index]--;
    }
}

static inline void event_let_go(struct sde_event *event, const struct meaning *meaning)
{
    event->readers[meaning - event->meanings]--;
}

/* As in struct sde_provider. */
uint64_t events_count_changes(void);
struct sde_event *events_find(const char *name, bool any_case);
struct sde_event *events_next(const struct sde_event *event);

bool event_is_registered(struct sde_event *event);
const char *event_description(const struct sde_event *event);

/* The rest needs the lock of changes. */

static inline const struct meaning *event_meaning(const struct sde_event *event)
{
    return &event->meanings[event->current];
}

/* Gives NULL if memory is short. */
struct sde_event *events_find_or_add(const char *name);
/* Returns once no reader has the earlier meaning. */
void event_change(struct sde_event *event, const struct meaning *meaning);
int event_describe(struct sde_event *event, const char *text);
/* In a forked child. */
void events_forget_readers(void);

#endif
