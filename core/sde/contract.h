/*
 * What the runtime and libsde know of each other. They may come from different releases, so nothing
 * here may change but by new names for the notes.
 *
 * Each has an ELF note, and the one that arrives later finds the other. The first copy of libsde
 * that is called becomes the provider of all events, and is never unloaded.
 */
#ifndef SDE_CONTRACT_H
#define SDE_CONTRACT_H

#include <sde_lib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* These lead to an atomic pointer to the provider, NULL until it is known, and to a sde_reader. */
#define SDE_PROVIDER_NOTE "PapillonSDE"
#define SDE_READER_NOTE "PapillonSDEReader"

/* One for each name, "LIBRARY::NAME", that was ever registered. It is never freed. */
struct sde_event;

enum sde_trait {
    SDE_TOTAL = 1 << 0,
    SDE_LEVEL = 1 << 1, /* a group may have both */
    SDE_REAL = 1 << 2,
    SDE_ADDRESS = 1 << 3, /* its value is what copy gives */
    SDE_KIND = SDE_TOTAL | SDE_LEVEL | SDE_REAL | SDE_ADDRESS,
    SDE_REGISTERED = 1 << 4,
    SDE_HAS_VALUE = 1 << 5, /* if it is no longer registered, that is its last */
    SDE_WRITABLE = 1 << 6,
    SDE_ANNOUNCES = 1 << 7 /* it can tell a watcher of each increment */
};

/* The sum of the two. Only a real event has the second. */
struct sde_number {
    int64_t whole;
    double real;
};

/* A total goes on from its last value if the name is registered anew. */
struct sde_reading {
    uint32_t traits;
    struct sde_number total;
    struct sde_number level;
};

struct sde_facts {
    const char *name; /* both texts live as long as the process */
    const char *description;
    uint32_t traits;
};

/* How libsde calls the program's functions for a reader. */
struct sde_gate {
    long long (*count)(papi_sde_fptr_t callback, void *argument);
    int (*compare)(int (*order)(const void *, const void *), const void *left, const void *right);
};

/* A name that a reader counts or has counted. It is never freed. */
struct sde_interest {
    const char *name;
    struct sde_interest *next;
    atomic_int holders;  /* while there are any, unregistering keeps the event's last value */
    atomic_int watchers; /* while there are any, increments are announced */
    void (*_Atomic announce)(struct sde_interest *self);
};

struct sde_reader {
    _Atomic(const struct sde_provider *) provider;
    _Atomic(struct sde_interest *) interests;
    struct sde_reader *next; /* the provider's */
};

struct sde_provider {
    /* To which later copies of libsde forward. */
    papi_sde_fptr_struct_t interface;

    /* These take no lock, and work in a signal handler. */
    void (*attach)(struct sde_reader *reader);
    uint64_t (*count_changes)(void); /* of the names and their facts */
    /* If no name is spelled exactly so, any_case lets a registered one in other letters do. */
    struct sde_event *(*find)(const char *name, bool any_case);
    struct sde_event *(*next)(const struct sde_event *event); /* NULL gives the first */
    struct sde_facts (*describe)(struct sde_event *event);
    struct sde_reading (*read)(struct sde_event *event, const struct sde_gate *gate);
    /* Does nothing unless it is writable. A real value comes as the bits of a double. */
    void (*write)(struct sde_event *event, int64_t value);
    void (*watch)(struct sde_event *event, struct sde_interest *interest);

    /* For a new holder: waits for an unregistering that began too early to see it. */
    void (*await_changes)(void);
    /* From malloc, or NULL if there is nothing or memory is short. */
    void *(*copy)(struct sde_event *event, const struct sde_gate *gate);
};

#endif
