/* The runtime's side of the contract with libsde: finding it, and telling it what is counted. */
#ifndef SOURCES_SDE_LIBSDE_H
#define SOURCES_SDE_LIBSDE_H

#include "sde/contract.h"

/* One for each name that was ever counted. libsde refers to it, so it is never freed. */
struct interest {
    struct sde_interest base;
    _Atomic(struct sde_event *) event; /* NULL until the name has been registered */
    _Atomic(struct alarm *) alarms;
    char name[];
};

/* NULL until the program has called libsde. From then on it stays the same. */
const struct sde_provider *libsde_provider(void);
/* The path of a libsde that is loaded and is not Papillon's, or NULL. */
const char *libsde_foreign_copy(void);

/* Lets a source that leaves out the library's own work count that of the program's callbacks. */
extern const struct sde_gate gate_for_libsde;

/* NULL if the name, "LIBRARY::NAME", was never registered. Safe in a signal handler. */
struct sde_event *libsde_find(const char *name, bool any_case);
/* Its present traits, or 0. Safe in a signal handler. */
uint32_t libsde_traits(const char *name);

/* Gives NULL if memory is short. */
struct interest *interest_hold(const char *name);
void interest_drop(struct interest *interest);
/* All zero if the name was never registered. Safe in a signal handler. */
struct sde_reading interest_read(struct interest *interest);

#endif
