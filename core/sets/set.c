#include "sets/set.h"

#include <stdlib.h>
#include <string.h>

#include "events/events.h"
#include "sets/overflow.h"
#include "sets/watches.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"

enum { NO_EVENT = -1 };

struct event_set *set_create(void)
{
    return calloc(1, sizeof(struct event_set));
}

/* Here and below, nothing is freed while the set points at it: another thread may fork meanwhile.
 */
static void release_lease(struct event_set *set)
{
    struct lease *lease = set->lease;
    set->lease = NULL;
    lease_release(lease);
}

/* Only what is created after a counter opens inherits it, and that may be before the start. */
static int open_for_children(struct event_set *set)
{
    if (!set->request.target.inherits || set->request.count == 0)
        return PAPI_OK;
    /* If this fails, so will the start, which tells why. But a shortage may have passed by then. */
    const unsigned mark = error_shortage_mark();
    error_mute();
    const int result = sources_acquire(&set->request, &set->lease);
    error_unmute();
    if (set->lease)
        lease_stop(set->lease);
    return result == PAPI_OK ? result : error_unless_shortage(mark, PAPI_OK);
}

/* Gives up the set's counters, and takes over the draft's arrays and options or else frees them. */
static int adopt(struct event_set *set, const struct event_set *draft)
{
    interruptions_block();
    overflow_disarm(set);
    release_lease(set);
    struct event_set before;
    memcpy(&before, set, sizeof before);
    memcpy(set, draft, sizeof *set);
    const int result = open_for_children(set);
    if (result != PAPI_OK) {
        release_lease(set);
        memcpy(set, &before, sizeof *set);
        open_for_children(set);
        free(draft->arrays);
        interruptions_allow();
        return result;
    }
    free(before.arrays);

    bool computed = set->request.multiplexed || set->request.count != set->event_count;
    for (uint32_t i = 0; i < set->request.count; i++)
        computed = computed || set->request.counters[i].weight != 1 ||
                   set->request.counters[i].scale != 0 || set->request.counters[i].formula ||
                   set->request.counters[i].is_level || set->request.counters[i].is_real;
    set->state = computed ? STATE_COMPUTED : 0;
    interruptions_allow();
    return PAPI_OK;
}

/* The set's options, without its events. */
static struct event_set empty_draft(const struct event_set *set)
{
    return (struct event_set){.request = {.scope = set->request.scope,
                                          .target = set->request.target,
                                          .multiplexed = set->request.multiplexed},
                              .component = set->component,
                              .creator = set->creator,
                              .owner = set->owner,
                              .watches = set->watches};
}

static void empty(struct event_set *set)
{
    const struct event_set nothing = {
        .creator = set->creator, .owner = set->owner, .watches = set->watches};
    adopt(set, &nothing);
    watches_prune(set);
}

void set_destroy(struct event_set *set)
{
    empty(set);
    free(set);
}

/* All the arrays share one block, with room for this many counters and as many events. */
static bool allocate_arrays(struct event_set *draft, size_t room)
{
    const size_t totals = room * totals_per_counter(draft->request.multiplexed);
    const size_t words = 2 * totals + 2 * room;
    uint64_t *block =
        calloc(1, words * sizeof *block + room * (sizeof(struct wanted_counter) + sizeof(int)));
    if (!block)
        return false;
    draft->arrays = block;
    for (size_t i = 0; i < 2; i++) {
        draft->baselines[i].counts = block + i * totals;
        draft->baselines[i].bias = (long long *)(block + 2 * totals + i * room);
    }
    draft->request.counters = (struct wanted_counter *)(block + words);
    draft->codes = (int *)(draft->request.counters + room);
    return true;
}

/* Copies the set's events, but for one, and leaves room for more counters. */
static int copy_events(struct event_set *draft, const struct event_set *set, int64_t left_out,
                       uint32_t more)
{
    if (set->request.count + more == 0)
        return PAPI_OK;
    if (!allocate_arrays(draft, set->request.count + more))
        return FAIL_NO_MEMORY();
    int64_t event = NO_EVENT;
    for (uint32_t i = 0; i < set->request.count; i++) {
        const struct wanted_counter *counter = &set->request.counters[i];
        event += counter->begins_event;
        if (event == left_out)
            continue;
        draft->request.counters[draft->request.count++] = *counter;
        if (counter->begins_event)
            draft->codes[draft->event_count++] = set->codes[event];
    }
    return PAPI_OK;
}

static int adopt_if_it_counts(struct event_set *set, struct event_set *draft, uint32_t known_good)
{
    watches_set_periods(draft);
    int result = draft->request.count ? sources_check(&draft->request, known_good) : PAPI_OK;
    /* Breakpoints that wait to be inherited hold registers, and no trial can borrow those. */
    if (result == PAPI_ECNFLCT && set->request.target.inherits) {
        release_lease(set);
        result = sources_check(&draft->request, known_good);
        if (result != PAPI_OK)
            open_for_children(set);
    }
    if (result == PAPI_OK)
        return adopt(set, draft);
    free(draft->arrays);
    return result;
}

int set_add(struct event_set *set, int code)
{
    struct definition event;
    int result = set_require_stopped(set);
    if (result == PAPI_OK)
        result = event_define(code, &event);
    if (result != PAPI_OK)
        return result;
    if (set_position_of(set, code) >= 0)
        return FAIL(PAPI_ECNFLCT, "%.200s is in the set already. Add each event once.", event.name);
    const uint32_t counter_count = event_counter_count(&event);
    if (set->request.count + counter_count > MAX_COUNTERS)
        return FAIL(PAPI_ECOUNT, "With %.200s the set would exceed %d counters. Use a second set.",
                    event.name, MAX_COUNTERS);

    struct event_set draft = empty_draft(set);
    result = copy_events(&draft, set, NO_EVENT, counter_count);
    if (result != PAPI_OK)
        return result;
    draft.codes[draft.event_count++] = code;
    event_append(&event, &draft.request);
    return adopt_if_it_counts(set, &draft, set->request.count);
}

int set_remove(struct event_set *set, int code)
{
    const char *name;
    const char *description;
    int result = set_require_stopped(set);
    if (result == PAPI_OK)
        result = event_identify(code, &name, &description);
    if (result != PAPI_OK)
        return result;
    const int32_t position = set_position_of(set, code);
    if (position < 0)
        return FAIL(PAPI_EINVAL, "%.200s is not in the set. List its events to see what is.", name);

    struct event_set draft = empty_draft(set);
    result = copy_events(&draft, set, position, 0);
    if (result != PAPI_OK)
        return result;
    watches_set_periods(&draft);
    result = adopt(set, &draft);
    watches_prune(set);
    return result;
}

int set_clear(struct event_set *set)
{
    const int result = set_require_stopped(set);
    if (result == PAPI_OK)
        empty(set);
    return result;
}

static int adopt_options(struct event_set *set, struct event_set *draft)
{
    int result = set_require_stopped(set);
    if (result == PAPI_OK)
        result = copy_events(draft, set, NO_EVENT, 0);
    return result == PAPI_OK ? adopt_if_it_counts(set, draft, 0) : result;
}

int set_configure(struct event_set *set, struct scope scope, bool multiplexed)
{
    struct event_set draft = empty_draft(set);
    draft.request.scope = scope;
    draft.request.multiplexed = multiplexed;
    return adopt_options(set, &draft);
}

int set_aim(struct event_set *set, struct target target)
{
    struct event_set draft = empty_draft(set);
    draft.request.target = target;
    return adopt_options(set, &draft);
}

int set_reconsider(struct event_set *set)
{
    struct event_set draft = empty_draft(set);
    return adopt_options(set, &draft);
}
