#include "sets/watches.h"

#include <stdlib.h>

struct watch *watches_find(const struct event_set *set, int code)
{
    for (uint32_t i = 0; set->watches && i < set->watches->count; i++)
        if (set->watches->list[i].code == code)
            return &set->watches->list[i];
    return NULL;
}

/* One of the terms that add must have gained its share before their sum gains the threshold. */
static void share_threshold(struct wanted_counter *terms, uint32_t count, int threshold)
{
    int64_t adding = 0;
    for (uint32_t i = 0; i < count; i++)
        adding += terms[i].weight > 0;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t share = terms[i].weight > 0 ? threshold / (adding * terms[i].weight) : 0;
        terms[i].period = (uint32_t)(share == 0 && threshold && terms[i].weight > 0 ? 1 : share);
    }
}

/* No counter's period tells when a formula will have gained its threshold. */
static bool has_useful_period(const struct wanted_counter *counter)
{
    return counter->source->has_periods && !counter->is_polled && !counter->formula;
}

void watches_set_periods(struct event_set *draft)
{
    struct request *request = &draft->request;
    request->can_suspend = false;
    for (uint32_t first = 0, end, event = 0; first < request->count; first = end, event++) {
        for (end = first + 1; end < request->count && !request->counters[end].begins_event; end++)
            ;
        struct watch *watch = watches_find(draft, draft->codes[event]);
        for (uint32_t i = first; watch && i < end; i++)
            watch->by_timer |= !has_useful_period(&request->counters[i]);
        const bool is_watched = watch && watch->threshold;
        /* A counter that takes turns knows nothing of the estimate that is made from it. */
        const bool interrupts = is_watched && !watch->by_timer && !request->multiplexed;
        share_threshold(&request->counters[first], end - first, interrupts ? watch->threshold : 0);
        request->can_suspend = request->can_suspend || is_watched;
    }
}

void watches_prune(struct event_set *set)
{
    struct watches *watches = set->watches;
    if (!watches)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < watches->count; i++) {
        /* Taken out first, so that a child forked by another thread never frees anything twice. */
        const struct watch watch = watches->list[i];
        watches->list[i].histogram = NULL;
        if (watch.threshold && set_position_of(set, watch.code) >= 0)
            watches->list[kept++] = watch;
        else
            free(watch.histogram);
    }
    watches->count = kept;
    if (kept == 0) {
        set->watches = NULL;
        free(watches);
    }
}

int watches_state(const struct event_set *set)
{
    int state = 0;
    for (uint32_t i = 0; set->watches && i < set->watches->count; i++)
        state |= PAPI_OVERFLOWING | (set->watches->list[i].histogram ? PAPI_PROFILING : 0);
    return state;
}
