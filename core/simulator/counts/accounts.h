/* Each thread's totals, which the library can hold beyond its end, and those of the process. */
#ifndef SIMULATOR_COUNTS_ACCOUNTS_H
#define SIMULATOR_COUNTS_ACCOUNTS_H

#include "simulator/common/counters.h"
#include "simulator/counts/alarms.h"

struct process_account {
    struct account *threads;
    /* What the threads that have ended counted, less what every thread's counters began with. */
    uint64_t carried[COUNTERS];
    unsigned features_at_start;
};

struct account {
    struct account *next;
    struct account **link; /* what points at it */
    struct process_account *process;
    const uint64_t *counters; /* the thread's, and then the copy below */
    uint64_t holds;           /* one is the thread's own */
    uint32_t watched_group;   /* of a ledger, whose counts the library gets in place of its own */
    struct alarms alarms;
    uint64_t last_counters[COUNTERS];
};

/* The functions below need this lock. */
extern struct lock accounts_lock;

void process_account_begin(struct process_account *process);
uint64_t process_account_sum(const struct process_account *process, const struct sim_sum *sum);

/* Makes the process's exact counters read as these, and leaves those of the models. */
void process_account_restate(struct process_account *process, const uint64_t counters[COUNTERS]);

struct account *account_open(struct process_account *process, const uint64_t counters[COUNTERS]);
/* When its thread ends. */
void account_close(struct account *account);
void account_release(struct account *account);
/* The account's own thread needs no lock for this. */
uint64_t account_sum(const struct account *account, const struct sim_sum *sum);

#endif
