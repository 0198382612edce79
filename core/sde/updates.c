#include "sde/updates.h"

#include "sde/event.h"
#include "sde/multiset.h"
#include "sde/series.h"
#include "sde/tally.h"

/* What the handle's event holds in that member, or NULL if it is no event's handle. */
#define PART_OF(handle, member)                                                                    \
    ((handle) && *(const enum handle_mark *)(handle) == MARK_OF_EVENT                              \
         ? ((struct sde_event *)(handle))->member                                                  \
         : NULL)

__attribute__((cold, noinline)) static int refuse_handle(const void *handle, const char *kind)
{
    return handle ? REFUSE(SDE_EINVAL, "The handle is not that of a registered %s.", kind) : SDE_OK;
}

int update_increment(void *counter, long long increment)
{
    struct tally *tally = PART_OF(counter, open_tally);
    if (!tally)
        return refuse_handle(counter, "counter from papi_sde_create_counter");
    tally_add(tally, increment);
    struct sde_interest *watcher = ((struct sde_event *)counter)->watcher;
    if (__builtin_expect(watcher && watcher->watchers, 0)) {
        /* gcc 12 does not load an atomic pointer atomically when it is called. */
        void (*announce)(struct sde_interest *) = atomic_load(&watcher->announce);
        announce(watcher);
    }
    return SDE_OK;
}

int update_reset_counter(void *counter)
{
    struct tally *tally = PART_OF(counter, open_tally);
    if (!tally)
        return refuse_handle(counter, "counter from papi_sde_create_counter");
    tally_set(tally, 0);
    return SDE_OK;
}

int update_record(void *recorder, size_t size, const void *value)
{
    struct series *series = PART_OF(recorder, series);
    if (!series)
        return refuse_handle(recorder, "recorder");
    return value ? series_append(series, size, value)
                 : REFUSE(SDE_EINVAL, "The value to record is NULL.");
}

int update_reset_recorder(void *recorder)
{
    struct series *series = PART_OF(recorder, series);
    return series ? series_clear(series) : refuse_handle(recorder, "recorder");
}

int update_insert(void *set, size_t size, size_t key_size, const void *element, uint32_t type_id)
{
    struct multiset *multiset = PART_OF(set, multiset);
    if (!multiset)
        return refuse_handle(set, "counting set");
    if (!element || size == 0 || key_size > size)
        return REFUSE(SDE_EINVAL, "The element is NULL, empty, or shorter than its key.");
    return multiset_insert(multiset, &(struct multiset_key){element, key_size, type_id}, size);
}

int update_remove(void *set, size_t key_size, const void *element, uint32_t type_id)
{
    struct multiset *multiset = PART_OF(set, multiset);
    if (!multiset)
        return refuse_handle(set, "counting set");
    return element ? multiset_remove(multiset, &(struct multiset_key){element, key_size, type_id})
                   : REFUSE(SDE_EINVAL, "The element to remove is NULL.");
}
