#include "sources/sde/sde_lease.h"

#include <string.h>

#include "sources/sde/alarms.h"
#include "sources/sde/parts.h"
#include "system/error.h"
#include "system/thread_token.h"

enum trouble { NO_TROUBLE, FORKED, GONE, OTHER_KIND, CANNOT_OVERFLOW, OUT_OF_RANGE };

struct held_event {
    struct interest *interest;
    struct alarm *alarm; /* NULL unless it has a period */
    const char *label;
    enum shape shape;
    uint32_t kind;
    uint32_t first_part;
    _Atomic uint32_t first_kind; /* that it showed since the start, if its shape takes any */
};

struct sde_lease {
    struct lease base;
    unsigned generation;
    bool can_suspend;
    bool is_paused;
    _Atomic enum trouble trouble; /* of the latest snapshot that failed */
    _Atomic(const char *) troubled_event;
    uint32_t part_count;
    uint32_t total_count;
    uint32_t event_count;
    /* If it can suspend: what was counted while it was stopped, the last pause's totals, and room.
     */
    uint64_t *skipped;
    uint64_t *at_pause;
    uint64_t *now;
    struct held_event events[];
};

/* An event of any kind may arrive late, but its parts cannot change their meaning. */
static enum trouble check_any_kind(const struct sde_lease *lease, struct held_event *event,
                                   uint32_t kind)
{
    if (lease->can_suspend && !event->kind && kind && kind != SDE_TOTAL)
        return CANNOT_OVERFLOW;
    const uint32_t first = event->first_kind;
    if (!first && kind)
        event->first_kind = kind;
    return first && (first ^ kind) & (SDE_REAL | SDE_ADDRESS) ? OTHER_KIND : NO_TROUBLE;
}

static enum trouble read_event(const struct sde_lease *lease, struct held_event *event,
                               uint64_t *parts)
{
    const struct sde_reading reading = interest_read(event->interest);
    const bool has_value = reading.traits & SDE_HAS_VALUE;
    const uint32_t kind = has_value ? reading.traits & SDE_KIND : 0;
    const enum trouble trouble = event->shape == SHAPE_ANY ? check_any_kind(lease, event, kind)
                                 : has_value ? (kind == event->kind ? NO_TROUBLE : OTHER_KIND)
                                 : event->shape == SHAPE_LEVEL ? GONE
                                                               : NO_TROUBLE;
    return trouble                                     ? trouble
           : parts_fill(event->shape, &reading, parts) ? NO_TROUBLE
                                                       : OUT_OF_RANGE;
}

__attribute__((hot)) static bool take_snapshot(struct lease *base, const uint64_t *origin,
                                               uint64_t *counts)
{
    struct sde_lease *lease = (struct sde_lease *)base;
    if (lease->generation != life_generation()) {
        lease->trouble = FORKED;
        return false;
    }
    for (struct held_event *event = lease->events; event < lease->events + lease->event_count;
         event++) {
        const enum trouble trouble = read_event(lease, event, counts + event->first_part);
        if (trouble) {
            lease->troubled_event = event->label;
            lease->trouble = trouble;
            return false;
        }
        for (uint32_t part = 0, i = event->first_part; part < parts_of_shape(event->shape);
             part++, i++)
            if (!part_is_level(event->shape, part))
                counts[i] -= lease->skipped[i] + origin[i];
    }
    for (uint32_t i = lease->part_count; i < lease->total_count; i++)
        counts[i] = 0;
    return true;
}

static int refuse(const struct sde_lease *lease, int code)
{
    static const char *const causes[] = {
        [GONE] = "its library has unregistered it. Start the set while it is registered",
        [OTHER_KIND] = "its type or mode has changed since it was added. Remove it from the set, "
                       "and add it again",
        [CANNOT_OVERFLOW] =
            "it was registered late and is no whole DELTA counter, which a set "
            "that overflows cannot take. Add it after its library has registered it",
        [OUT_OF_RANGE] = "its value is no number, or is beyond 4.8e24. Register it as "
                         "PAPI_SDE_INSTANT to read it as it is"};
    const enum trouble trouble = lease->trouble;
    if (trouble == FORKED)
        return lease_refuse_inherited();
    return FAIL(code, "%.200s cannot be counted: %s.", lease->troubled_event, causes[trouble]);
}

static int explain_loss(const struct lease *base)
{
    return refuse((const struct sde_lease *)base, PAPI_ECLOST);
}

static void pause_totals(struct lease *base)
{
    struct sde_lease *lease = (struct sde_lease *)base;
    for (uint32_t i = 0; i < lease->event_count; i++)
        if (lease->events[i].alarm)
            alarm_clear(lease->events[i].alarm);
    if (!lease->is_paused && take_snapshot(base, closing_origin, lease->now))
        memcpy(lease->at_pause, lease->now, lease->part_count * sizeof *lease->now);
    lease->is_paused = true;
}

/* Other threads may count on, so what an overflow's handler does counts like the rest. */
static void suspend(struct lease *base, bool suspended)
{
    (void)base, (void)suspended;
}

static void release(struct lease *base)
{
    struct sde_lease *lease = (struct sde_lease *)base;
    for (uint32_t i = 0; i < lease->event_count; i++) {
        alarm_give_back(lease->events[i].alarm);
        interest_drop(lease->events[i].interest);
    }
    free(lease);
}

static const struct lease_operations operations = {pause_totals, suspend, explain_loss, release};

static bool hold_events(struct sde_lease *lease, const struct request *request)
{
    for (uint32_t part = 0; part < request->count;) {
        const struct wanted_counter *counter = &request->counters[part];
        const struct sde_encoding *encoding = counter->encoding;
        struct interest *interest = interest_hold(encoding->name);
        if (!interest)
            return false;
        struct held_event *event = &lease->events[lease->event_count++];
        *event = (struct held_event){.interest = interest,
                                     .label = counter->label,
                                     .shape = encoding->shape,
                                     .kind = encoding->kind,
                                     .first_part = part};
        if (counter->period && !(event->alarm = alarm_take(interest, counter->period)))
            return false;
        part += parts_of_shape(encoding->shape);
    }
    return true;
}

static struct sde_lease *create_lease(const struct request *request)
{
    const size_t total_count = request_total_count(request);
    struct sde_lease *lease = calloc(1, sizeof *lease + request->count * sizeof *lease->events +
                                            3 * total_count * sizeof(uint64_t));
    if (!lease)
        return NULL;
    lease->base.snapshot = take_snapshot;
    lease->base.operations = &operations;
    lease->base.needs_pause = lease->is_paused = lease->can_suspend = request->can_suspend;
    lease->part_count = request->count;
    lease->total_count = (uint32_t)total_count;
    lease->skipped = (uint64_t *)&lease->events[request->count];
    lease->at_pause = lease->skipped + total_count;
    lease->now = lease->at_pause + total_count;
    if (hold_events(lease, request))
        return lease;
    release(&lease->base);
    return NULL;
}

/* Lets the totals and periods go on from where they were at the pause. */
static int resume(struct sde_lease *lease)
{
    if (!take_snapshot(&lease->base, closing_origin, lease->now))
        return refuse(lease, PAPI_ENOEVNT);
    for (uint32_t i = 0; lease->is_paused && i < lease->part_count; i++)
        lease->skipped[i] += lease->now[i] - lease->at_pause[i];
    lease->is_paused = false;
    for (const struct held_event *event = lease->events; event < lease->events + lease->event_count;
         event++) {
        const uint64_t zero = lease->skipped[event->first_part];
        if (event->alarm)
            TRY(alarm_set(event->alarm, (int64_t)zero,
                          (int64_t)(zero + lease->at_pause[event->first_part])));
    }
    return PAPI_OK;
}

int sde_lease_acquire(const struct request *request, struct lease **base)
{
    if (!*base && !(*base = (struct lease *)create_lease(request)))
        return FAIL_NO_MEMORY();
    struct sde_lease *lease = (struct sde_lease *)*base;
    lease->generation = life_generation();
    for (uint32_t i = 0; i < lease->event_count; i++)
        lease->events[i].first_kind = 0;
    if (request->can_suspend)
        return resume(lease);
    lease->base.ready_for = thread_token();
    return PAPI_OK;
}

/* It calls nothing of the program's, so it is harmless to ask about any event. */
int sde_lease_check(const struct request *request, uint32_t known_good)
{
    if (target_is_remote(&request->target) || request->target.has_cpu)
        TRY(request_check_process(request));
    for (uint32_t i = known_good; i < request->count; i++) {
        const struct wanted_counter *counter = &request->counters[i];
        if (target_is_remote(&request->target) || request->target.waits_for_exec)
            return FAIL(PAPI_ENOSUPP,
                        "%.200s cannot be counted: only the process that registers it can read it, "
                        "and never for a chosen thread or its children. Count it in that program, "
                        "with regions or a set that is not attached and does not inherit.",
                        counter->label);
        if (request->target.has_cpu || request_counts_cpu(request))
            return FAIL(PAPI_ENOSUPP,
                        "%.200s cannot be counted: it belongs to a process, and this set counts a "
                        "CPU. Put it in a set of its own.",
                        counter->label);
        if (request->can_suspend &&
            ((const struct sde_encoding *)counter->encoding)->kind & SDE_ADDRESS)
            return FAIL(PAPI_ENOSUPP,
                        "%.200s gives the address of a copy, which a set that overflows cannot "
                        "make. Put it in a set of its own.",
                        counter->label);
    }
    return PAPI_OK;
}
