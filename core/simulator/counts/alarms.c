#include "simulator/counts/alarms.h"

#include <signal.h>

#include "simulator/common/counters.h"
#include "simulator/support/pool.h"

struct alarm {
    struct alarm *next;
    struct alarm **link; /* what points at it */
    struct sim_sum sum;
    uint64_t period;
    uint64_t due;
    int signal;
};

/* Its highest byte stays all ones until it is used up. */
#define LARGEST_BUDGET (UINT64_C(1) << 55)

static struct pool pool;

struct alarm *alarm_set(struct alarms *alarms, struct context *context, const struct sim_sum *sum,
                        uint64_t period, uint64_t first, int signal)
{
    struct alarm *alarm = pool_take(&pool, sizeof *alarm);
    *alarm = (struct alarm){.next = alarms->first,
                            .link = &alarms->first,
                            .sum = *sum,
                            .period = period,
                            .due = counters_sum(context->counters, sum) + first,
                            .signal = signal};
    if (alarm->next)
        alarm->next->link = &alarm->next;
    alarms->first = alarm;
    context->alarm_budget = 0;
    return alarm;
}

void alarm_clear(struct alarm *alarm)
{
    *alarm->link = alarm->next;
    if (alarm->next)
        alarm->next->link = alarm->link;
    pool_give(&pool, alarm);
}

/* A real signal, which obeys the program's mask, with the code that a kernel counter gives. */
static void ring(int signal)
{
    siginfo_t info = {.si_signo = signal, .si_code = POLL_IN};
    info.si_fd = -1;
    KERNEL(rt_tgsigqueueinfo, KERNEL(getpid, 0), KERNEL(gettid, 0), signal, &info);
}

void alarms_check(const struct alarms *alarms, struct context *context)
{
    uint64_t budget = LARGEST_BUDGET;
    for (struct alarm *alarm = alarms->first; alarm; alarm = alarm->next) {
        const uint64_t sum = counters_sum(context->counters, &alarm->sum);
        if (sum >= alarm->due) {
            alarm->due += ((sum - alarm->due) / alarm->period + 1) * alarm->period;
            ring(alarm->signal);
        }
        if (alarm->due - sum < budget)
            budget = alarm->due - sum;
    }
    context->alarm_budget = -(int64_t)budget;
}
