#include "simulator/counts/accounts.h"

#include "simulator/counts/demand.h"
#include "simulator/counts/membership.h"
#include "simulator/support/pool.h"

struct lock accounts_lock;
static struct pool pool;

void process_account_begin(struct process_account *process)
{
    *process = (struct process_account){.features_at_start = demand_features()};
}

uint64_t process_account_sum(const struct process_account *process, const struct sim_sum *sum)
{
    uint64_t total = counters_sum(process->carried, sum);
    for (const struct account *account = process->threads; account; account = account->next)
        total += counters_sum(account->counters, sum);
    return total;
}

void process_account_restate(struct process_account *process, const uint64_t counters[COUNTERS])
{
    for (int counter = 0; counter < COUNTERS; counter++) {
        if (counter >= SIM_L1_READS && counter < SIM_COUNTERS)
            continue;
        process->carried[counter] = counters[counter];
        for (const struct account *account = process->threads; account; account = account->next)
            process->carried[counter] -= account->counters[counter];
    }
}

struct account *account_open(struct process_account *process, const uint64_t counters[COUNTERS])
{
    struct account *account = pool_take(&pool, sizeof *account);
    account->process = process;
    account->counters = counters;
    account->holds = 1;
    account->link = &process->threads;
    account->next = process->threads;
    if (account->next)
        account->next->link = &account->next;
    process->threads = account;
    for (int counter = 0; counter < COUNTERS; counter++)
        process->carried[counter] -= counters[counter];
    return account;
}

void account_close(struct account *account)
{
    account->counters =
        memcpy(account->last_counters, account->counters, sizeof account->last_counters);
    for (int counter = 0; counter < COUNTERS; counter++)
        account->process->carried[counter] += account->counters[counter];
    *account->link = account->next;
    if (account->next)
        account->next->link = account->link;
    account_release(account);
}

void account_release(struct account *account)
{
    if (--account->holds == 0)
        pool_give(&pool, account);
}

uint64_t account_sum(const struct account *account, const struct sim_sum *sum)
{
    if (account->watched_group != NO_GROUP)
        return membership_sum(account->watched_group, sum);
    return counters_sum(account->counters, sum);
}
