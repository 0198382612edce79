/* The code cache: finds traces, links them to each other, and discards them. Threads share it. */
#ifndef SIMULATOR_TRANSLATION_CACHE_H
#define SIMULATOR_TRANSLATION_CACHE_H

#include "simulator/support/ranges.h"
#include "simulator/translation/trace.h"

extern struct lock cache_lock;

enum { RECENT_TRACES = 64 };

/* A thread, as the cache knows it. */
struct cache_user {
    struct cache_user *next;
    _Atomic bool is_inside; /* then the store must not be cleared */
    struct exit *exit;      /* by which it left, unless the store was cleared since */
    uint64_t clearings;
    struct branch branch; /* if it left by an indirect one */
    /* Spare it the lock after a system call or a request. */
    struct recent_trace {
        uint64_t pc;
        uint64_t generation;
        const uint8_t *start;
    } recent[MODES][RECENT_TRACES];
};

/* The user's memory must last for ever. */
void cache_add_user(struct cache_user *user);

/* Comes first when a thread has left translated code. Returns why, and sets its pc and mode. */
struct exit cache_leave(struct cache_user *user, struct context *context);
/* Sets context->resume to the code for its pc and mode. False if that is not executable. */
bool cache_enter(struct cache_user *user, struct context *context, uint64_t *fault);

/* Discards the traces of this code. A thread that is in one finishes it. The caller has the lock.
 */
void cache_discard(struct range range);
#define ALL_ADDRESSES ((struct range){0, UINT64_MAX})

#endif
