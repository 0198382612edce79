#include "sets/thresholds.h"

#include "events/events.h"
#include "sets/set.h"
#include "system/error.h"

static bool is_whole_total(const struct event_set *set, int32_t position)
{
    size_t counter = 0;
    while (position-- > 0)
        request_next_is_level(&set->request, &counter);
    return !set->request.counters[counter].is_real &&
           !request_next_is_level(&set->request, &counter);
}

static int check_change(const struct event_set *set, const struct watch *watch)
{
    const char *name;
    const char *description;
    int result = set_require_stopped(set);
    if (result == PAPI_OK)
        result = event_identify(watch->code, &name, &description);
    if (result != PAPI_OK)
        return result;
    const int32_t position = set_position_of(set, watch->code);
    if (position < 0)
        return FAIL(PAPI_ENOEVNT, "%.200s is not in the set. Add it first.", name);
    if (position > MAX_WATCHED_POSITION)
        return FAIL(PAPI_EINVAL, "Only a set's first %d events can overflow. Add %.200s earlier.",
                    MAX_WATCHED_POSITION + 1, name);
    if (!is_whole_total(set, position))
        return FAIL(PAPI_ENOSUPP,
                    "%.200s is a level or a real number, and only a running total of whole numbers "
                    "can overflow. Read it at intervals instead.",
                    name);
    if (watch->threshold < 0)
        return FAIL(PAPI_EINVAL, "The threshold %d is negative. Use 0 to remove a threshold.",
                    watch->threshold);
    if (watch->threshold == 0 && !watches_find(set, watch->code))
        return FAIL(PAPI_EINVAL, "%.200s has no threshold to remove. Pass one above 0 to set it.",
                    name);
    return PAPI_OK;
}

int thresholds_change(struct event_set *set, int handle, struct watch watch,
                      PAPI_overflow_handler_t handler)
{
    int result = check_change(set, &watch);
    if (result == PAPI_OK && !set->watches && !(set->watches = calloc(1, sizeof *set->watches)))
        result = FAIL_NO_MEMORY();
    if (result != PAPI_OK) {
        free(watch.histogram);
        return result;
    }
    struct watches *watches = set->watches;
    struct watch *place = watches_find(set, watch.code);
    if (!place)
        *(place = &watches->list[watches->count++]) = (struct watch){.code = watch.code};

    const struct watch before = *place;
    *place = watch;
    result = set_reconsider(set);
    if (result == PAPI_OK) {
        free(before.histogram);
        watches->handle = handle;
        watches->handler = handler ? handler : watches->handler;
    } else {
        *place = before;
        free(watch.histogram);
    }
    watches_prune(set);
    return result;
}
