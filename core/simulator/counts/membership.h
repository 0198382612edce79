/* This process's place in a ledger, and the pages of its threads. */
#ifndef SIMULATOR_COUNTS_MEMBERSHIP_H
#define SIMULATOR_COUNTS_MEMBERSHIP_H

#include <limits.h>

#include "simulator/common/ledger.h"
#include "simulator/support/context.h"

/* What a program is told when it is executed. */
struct membership {
    uint32_t group;
    uint32_t page; /* one that it may go on with */
    char path[PATH_MAX];
};

/*
 * Joins the group, unless its watcher has gone. Returns the features that the watcher needs. The
 * program's name is NULL if the engine only launches one.
 */
unsigned membership_begin(const struct membership *membership, const char *program,
                          char *const *environment);
/* The membership of a program that the thread with this page executes. False if it can have none.
 */
bool membership_hand_on(uint32_t page, struct membership *membership);

/* Gives a thread that is about to start a page, or NO_PAGE outside a group. False if none is left.
 */
bool membership_take_page(uint32_t *page);
/* Makes the page the calling thread's, and its counters. */
void membership_use_page(uint32_t page, struct context *context);
void membership_give_page(uint32_t page);

/* Begins a group for the programs executed from now on, with an empty file. NO_GROUP on failure. */
uint32_t membership_watch(const char *path, unsigned features);
bool membership_profile(struct profile_place place, unsigned features);
void membership_end_watch(void);
uint64_t membership_sum(uint32_t group, const struct sim_sum *sum);

#endif
