/*
 * The file through which `papi stat --sim` counts other programs. Each of their threads counts
 * straight into a page of it, so nothing is lost however a process ends. Pages are never cleared.
 * A group holds the programs of one watcher, who may belong to a group in turn.
 */
#ifndef SIMULATOR_COMMON_LEDGER_H
#define SIMULATOR_COMMON_LEDGER_H

#include <stdatomic.h>
#include <stdbool.h>

#include "simulator/common/counters.h"

/* Groups and pages count from 1. */
enum { NO_GROUP = 0, LEDGER_GROUPS = 4096, NO_PAGE = 0, LEDGER_PAGES = 16384 };

struct ledger {
    _Atomic bool is_over; /* set before the file is removed, for programs that outlive it */
    _Atomic uint32_t last_group;
    _Atomic uint32_t last_page;
    struct group {
        uint32_t parent;
        unsigned features;
        struct profile_place {
            int32_t pid; /* as /proc names it, or 0 without a profile */
            int32_t descriptor;
        } profile; /* the file that its watcher, or one above, holds open */
    } groups[LEDGER_GROUPS];
    struct claim {
        _Atomic uint32_t group; /* for good */
        _Atomic int32_t owner;  /* a thread's id, or 0 */
    } claims[LEDGER_PAGES];
    _Alignas(
        COUNTER_PAGE_BYTES) uint64_t pages[LEDGER_PAGES][COUNTER_PAGE_BYTES / sizeof(uint64_t)];
};

static inline uint32_t ledger_end(const struct ledger *ledger)
{
    const uint32_t last = ledger->last_page;
    return last < LEDGER_PAGES ? last + 1 : LEDGER_PAGES;
}

/* Maps the file, over the place unless that is NULL. A new one is empty. Sets errno for NULL. */
struct ledger *ledger_open(const char *path, bool is_new, void *place);
/* Returns NO_GROUP if there is no room. */
uint32_t ledger_add_group(struct ledger *ledger, uint32_t parent, unsigned features);
/* Has the group's programs write a profile too. Returns false if they have one already. */
bool ledger_add_profile(struct ledger *ledger, uint32_t group, struct profile_place place,
                        unsigned features);
/* With the groups that descend from it. */
uint64_t ledger_sum(const struct ledger *ledger, uint32_t group, const struct sim_sum *sum);

#endif
