#include "sets/writable.h"

#include <errno.h>

#include "sources/registry.h"
#include "system/error.h"

struct change {
    struct wanted_counter *counter;
    int64_t value;
    uint64_t earlier; /* of one whose source cannot check it */
};

static bool begins_writable_event(const struct wanted_counter *counter)
{
    return counter->begins_event && counter->is_writable;
}

bool writable_has_any(const struct event_set *set)
{
    for (size_t i = 0; i < set->request.count; i++)
        if (begins_writable_event(&set->request.counters[i]))
            return true;
    return false;
}

static bool may_fail_late(const struct change *change)
{
    return !change->counter->source->check_write;
}

/* With a lease of its own, since the set may be stopped. */
static int read_earlier(struct change *change, struct scope scope)
{
    struct lease *lease = NULL;
    int result = sources_acquire(
        &(struct request){.counters = change->counter, .count = 1, .scope = scope}, &lease);
    if (result == PAPI_OK && !lease->snapshot(lease, closing_origin, &change->earlier))
        result = lease_explain_loss(lease);
    lease_release(lease);
    return result;
}

static int prepare(struct change *change, struct scope scope)
{
    return may_fail_late(change)
               ? read_earlier(change, scope)
               : change->counter->source->check_write(change->counter, change->value);
}

static int write_value(const struct change *change, int64_t value)
{
    return change->counter->source->write(change->counter, value);
}

static void undo(const struct change *changes, size_t count)
{
    const int saved_errno = errno;
    error_mute();
    while (count-- > 0)
        if (may_fail_late(&changes[count]))
            write_value(&changes[count], (int64_t)changes[count].earlier);
    error_unmute();
    errno = saved_errno;
}

/* Those that can be undone come first. */
static int apply(const struct change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const int result =
            may_fail_late(&changes[i]) ? write_value(&changes[i], changes[i].value) : PAPI_OK;
        if (result != PAPI_OK) {
            undo(changes, i);
            return result;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!may_fail_late(&changes[i]))
            TRY(write_value(&changes[i], changes[i].value));
    return PAPI_OK;
}

int writable_write(const struct event_set *set, const long long *values)
{
    const struct request *request = &set->request;
    struct change *changes = __builtin_alloca(set->event_count * sizeof *changes);
    size_t count = 0;
    for (size_t i = 0, event = 0; i < request->count; i++) {
        struct wanted_counter *counter = &request->counters[i];
        if (begins_writable_event(counter)) {
            changes[count] = (struct change){.counter = counter, .value = values[event]};
            TRY(prepare(&changes[count++], request->scope));
        }
        event += counter->begins_event;
    }
    return apply(changes, count);
}
