#include "sde/removal.h"

#include <stdlib.h>

#include "sde/groups.h"
#include "sde/library.h"
#include "sde/locks.h"
#include "sde/multiset.h"
#include "sde/series.h"
#include "sde/values.h"

static _Atomic(struct sde_reader *) readers;

void removal_heed_reader(struct sde_reader *reader)
{
    reader->next = readers;
    while (!atomic_compare_exchange_weak(&readers, &reader->next, reader))
        ;
}

static void walk_to_counted_events(void)
{
    walk_begin();
    for (const struct sde_reader *reader = readers; reader; reader = reader->next)
        for (const struct sde_interest *each = reader->interests; each; each = each->next)
            if (each->holders > 0)
                walk_visit(events_find(each->name, false));
}

static void close_contents(struct sde_event *event, bool is_counted)
{
    const struct meaning *meaning = event_meaning(event);
    event->open_tally = NULL;
    if (meaning->origin == COUNTING_SET)
        multiset_close(event->multiset, is_counted);
    if (meaning->recorder == event)
        series_close(event->series, is_counted);
}

static struct sde_reading read_if_counted(struct sde_event *event)
{
    return value_read(event, walk_has_reached(event) ? &direct_gate : NULL);
}

static void retire(struct sde_event *event, struct sde_reading last)
{
    const struct meaning earlier = *event_meaning(event);
    const bool is_counted = walk_has_reached(event);
    close_contents(event, is_counted);
    struct meaning remains = {.traits = last.traits & SDE_KIND};
    if (is_counted) {
        if (last.traits & SDE_ADDRESS)
            remains = earlier;
        remains.library = NULL;
        remains.traits = last.traits & (SDE_KIND | SDE_HAS_VALUE);
        remains.offset = last.total;
        remains.last_level = last.level;
    }
    event_change(event, &remains);
    for (struct member *member = earlier.members, *next; member; member = next) {
        next = member->next;
        free(member);
    }
}

int remove_event(papi_handle_t library, const char *name)
{
    if (!library)
        return SDE_OK;
    struct sde_event *event;
    changes_lock();
    const int result = library_find_event(library, name, &event);
    if (result == SDE_OK) {
        walk_to_counted_events();
        const bool has_views = event_meaning(event)->recorder == event;
        for (struct sde_event *each = NULL; has_views && (each = events_next(each));)
            if (each != event && event_meaning(each)->recorder == event &&
                event_is_registered(each))
                retire(each, read_if_counted(each));
        retire(event, read_if_counted(event));
    }
    changes_unlock();
    return result;
}

int remove_library(papi_handle_t library)
{
    if (!library)
        return SDE_OK;
    if (library_check(library) != SDE_OK)
        return SDE_EINVAL;
    changes_lock();
    walk_to_counted_events();
    /* All last values come first, while a group still has its members. */
    for (struct sde_event *event = NULL; (event = events_next(event));)
        if (event_meaning(event)->library == library)
            event->last_reading = read_if_counted(event);
    for (struct sde_event *event = NULL; (event = events_next(event));)
        if (event_meaning(event)->library == library)
            retire(event, event->last_reading);
    changes_unlock();
    return SDE_OK;
}
