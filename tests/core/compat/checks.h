/* What each client must see. A failure ends the process with a message. */
#ifndef COMPAT_CHECKS_H
#define COMPAT_CHECKS_H

#include "client.h"

struct subject {
    const struct client *client;
    struct calls calls;
    void *library; /* in which dlsym finds the other functions */
};

#define require(condition) ((condition) ? (void)0 : requirement_failed(#condition, __LINE__))
_Noreturn void requirement_failed(const char *condition, int line);

/* Structures, modifiers, presets and the version. */
void check_interface(const struct subject *subject);
/* That each call which depends on the release is refused, and writes nothing. */
void check_refusals(const struct subject *subject);
/* This needs the user event NO_VALUE, which divides by zero. */
void check_missing_value(const struct subject *subject);
/* This needs the emulated PMU. */
void check_rates(const struct subject *subject);
/* Fortran's initialisation and enumeration by pointer, and a string's length in 4 bytes. */
void check_fortran(const struct subject *subject);

#endif
