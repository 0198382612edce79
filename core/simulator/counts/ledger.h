/*
 * The file through which `papi stat --sim` counts other programs. Each of their threads counts
 * straight into a page of it, so nothing is lost however a process ends. Pages are never cleared.
 * A group holds the programs of one watcher, who may belong to a group in turn.
 */
#ifndef SIMULATOR_COUNTS_LEDGER_H
#define SIMULATOR_COUNTS_LEDGER_H

#include <limits.h>

#include "simulator/protocol.h"
#include "simulator/support/context.h"

enum { NO_GROUP = 0, NO_PAGE = 0 };

/* What a program is told when it is executed. */
struct membership {
    uint32_t group;
    uint32_t page; /* one that it may go on with */
    char path[PATH_MAX];
};

/* Joins the group, unless its watcher has gone. Returns the features that the watcher needs. */
unsigned ledger_join(const struct membership *membership);
/* The membership of a program that the thread with this page executes. */
void ledger_bequeath(uint32_t page, struct membership *membership);

/* Gives a thread that is about to start a page, or NO_PAGE outside a group. False if none is left.
 */
bool ledger_take_page(uint32_t *page);
/* Makes the page the calling thread's, and its counters. */
void ledger_use_page(uint32_t page, struct context *context);
void ledger_give_page(uint32_t page);

/* Begins a group for the programs executed from now on, with an empty file. NO_GROUP on failure. */
uint32_t ledger_watch(const char *path, unsigned features);
uint64_t ledger_sum(uint32_t group, const struct sim_sum *sum);

#endif
