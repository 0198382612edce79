#include "sources/sde/alarms.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system/error.h"
#include "system/life_cycle.h"
#include "system/wakeup.h"

enum { NO_THREAD = 0 };

/* It is reused and never freed, since an increment may be looking at it. */
struct alarm {
    struct alarm *next;
    struct interest *interest;
    atomic_bool is_taken;
    atomic_bool is_set;
    _Atomic uint32_t period;
    _Atomic int64_t due;
    /* The kernel lets no thread send another a signal that looks like ours, but a timer can. */
    _Atomic long thread;
    atomic_int timer;
    atomic_uint generation;
};

struct alarm *alarm_take(struct interest *interest, uint32_t period)
{
    struct alarm *alarm = interest->alarms;
    while (alarm && atomic_exchange(&alarm->is_taken, true))
        alarm = alarm->next;
    if (!alarm) {
        if (!(alarm = calloc(1, sizeof *alarm)))
            return NULL;
        alarm->interest = interest;
        alarm->is_taken = true;
        alarm->next = interest->alarms;
        while (!atomic_compare_exchange_weak(&interest->alarms, &alarm->next, alarm))
            ;
    }
    alarm->period = period;
    return alarm;
}

/* A forked child has none of its parent's timers. */
static bool has_timer(const struct alarm *alarm)
{
    return alarm->thread != NO_THREAD && alarm->generation == life_generation();
}

static void drop_timer(struct alarm *alarm)
{
    if (has_timer(alarm))
        wakeup_stop_timer(alarm->timer);
    alarm->thread = NO_THREAD;
}

void alarm_give_back(struct alarm *alarm)
{
    if (!alarm)
        return;
    alarm_clear(alarm);
    drop_timer(alarm);
    alarm->is_taken = false;
}

/* The end of the period in which the value lies. */
static int64_t next_due(const struct alarm *alarm, int64_t zero, int64_t value)
{
    const uint64_t period = alarm->period;
    const uint64_t gain = value > zero ? (uint64_t)value - (uint64_t)zero : 0;
    return (int64_t)((uint64_t)zero + (gain / period + 1) * period);
}

static void ring(const struct alarm *alarm)
{
    const int saved_errno = errno;
    if (alarm->thread == syscall(SYS_gettid))
        wakeup_raise();
    else if (has_timer(alarm))
        syscall(SYS_timer_settime, (int)alarm->timer, 0, &(struct itimerspec){.it_value = {0, 1}},
                NULL);
    errno = saved_errno;
}

/* libsde calls it after an increment, in any thread or signal handler. */
static void check_alarms(struct sde_interest *base)
{
    struct interest *interest = (struct interest *)base;
    const int64_t value = interest_read(interest).total.whole;
    for (struct alarm *alarm = interest->alarms; alarm; alarm = alarm->next) {
        int64_t due = alarm->due;
        bool rings = false;
        while (!rings && alarm->is_set && value >= due)
            rings = atomic_compare_exchange_weak(&alarm->due, &due, next_due(alarm, due, value));
        if (rings)
            ring(alarm);
    }
}

int alarm_set(struct alarm *alarm, int64_t zero, int64_t now)
{
    const long thread = syscall(SYS_gettid);
    if (!has_timer(alarm) || alarm->thread != thread) {
        int timer;
        drop_timer(alarm);
        TRY(wakeup_start_timer(0, true, &timer));
        alarm->timer = timer;
        alarm->generation = life_generation();
        alarm->thread = thread;
    }
    alarm->due = next_due(alarm, zero, now);
    alarm->interest->base.announce = check_alarms;
    libsde_provider()->watch(alarm->interest->event, &alarm->interest->base);
    if (!atomic_exchange(&alarm->is_set, true))
        alarm->interest->base.watchers++;
    return PAPI_OK;
}

void alarm_clear(struct alarm *alarm)
{
    if (atomic_exchange(&alarm->is_set, false))
        alarm->interest->base.watchers--;
}
