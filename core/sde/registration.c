#include "sde/registration.h"

#include "sde/library.h"
#include "sde/locks.h"
#include "sde/multiset.h"
#include "sde/tally.h"
#include "sde/values.h"
#include "system/pinning.h"

enum { IN_USE = SDE_REGISTERED | SDE_HAS_VALUE };

struct registration {
    struct meaning meaning;
    /* Of a recorder: */
    size_t value_size;
    value_order *order;
};

/* A listing hook may have registered the name without a variable. */
static bool is_taken(const struct sde_event *event)
{
    return (event_meaning(event)->traits & IN_USE) == IN_USE;
}

/* A total that somebody is counting goes on from where it was, whatever its variable holds now. */
static void give_meaning(struct sde_event *event, struct meaning meaning)
{
    const struct meaning *earlier = event_meaning(event);
    const uint32_t kept_total = SDE_HAS_VALUE | SDE_TOTAL;
    event->widened = 0;
    if ((earlier->traits & meaning.traits & kept_total) == kept_total) {
        const struct sde_number now = value_of_meaning(event, &meaning, &direct_gate).total;
        meaning.is_continued = true;
        meaning.offset = number_difference(earlier->offset, now);
    }
    event_change(event, &meaning);
}

static int open_counter(struct sde_event *event, struct meaning meaning)
{
    if (!event->tally && !(event->tally = tally_create()))
        return REFUSE_NO_MEMORY();
    tally_set(event->tally, 0);
    give_meaning(event, meaning);
    event->open_tally = event->tally;
    return SDE_OK;
}

static int open_counting_set(struct sde_event *event, struct meaning meaning)
{
    if (!event->multiset)
        event->multiset = multiset_create();
    if (!event->multiset)
        return REFUSE_NO_MEMORY();
    multiset_open(event->multiset);
    give_meaning(event, meaning);
    return SDE_OK;
}

static int open_recorder(struct sde_event *event, const struct registration *registration)
{
    static const char *const suffixes[VIEW_COUNT] = {"",     ":CNT", ":MIN", ":Q1",
                                                     ":MED", ":Q3",  ":MAX"};
    struct sde_event *views[VIEW_COUNT];
    const int view_count = registration->order ? VIEW_COUNT : VIEW_MIN;
    for (int view = 0; view < view_count; view++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", event->name, suffixes[view]);
        if (!(views[view] = events_find_or_add(name)))
            return REFUSE_NO_MEMORY();
    }
    if (!event->series)
        event->series = series_create();
    if (!event->series)
        return REFUSE_NO_MEMORY();
    series_open(event->series, registration->value_size, registration->order);
    struct meaning meaning = registration->meaning;
    meaning.recorder = event;
    for (int view = 0; view < view_count; view++) {
        meaning.type = view;
        meaning.traits = IN_USE | (view == VIEW_LENGTH ? SDE_LEVEL : SDE_ADDRESS);
        if (!is_taken(views[view]))
            give_meaning(views[view], meaning);
    }
    return SDE_OK;
}

static int open_event(struct sde_event *event, const struct registration *registration)
{
    switch (registration->meaning.origin) {
    case CREATED:
        return open_counter(event, registration->meaning);
    case COUNTING_SET:
        return open_counting_set(event, registration->meaning);
    case RECORDER:
        return open_recorder(event, registration);
    default:
        give_meaning(event, registration->meaning);
        return SDE_OK;
    }
}

/* Nothing tells of a dlclose in time, so a library whose code or data readers use stays loaded. */
static void pin_owners(const struct registration *registration)
{
    const uintptr_t addresses[] = {(uintptr_t)registration->meaning.variable,
                                   (uintptr_t)registration->meaning.callback,
                                   (uintptr_t)registration->order};
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++)
        if (addresses[i])
            pin_object_at(addresses[i]);
}

/* The handle may be NULL. */
static int enter(const struct library *library, const char *name, struct registration registration,
                 void **handle)
{
    char full[NAME_SIZE];
    if (!library)
        return SDE_OK;
    if (library_name_event(library, name, full) != SDE_OK)
        return SDE_EINVAL;
    registration.meaning.library = library;
    pin_owners(&registration);
    changes_lock();
    struct sde_event *event = events_find_or_add(full);
    const int result = !event            ? REFUSE_NO_MEMORY()
                       : is_taken(event) ? SDE_OK
                                         : open_event(event, &registration);
    changes_unlock();
    if (result == SDE_OK && handle)
        *handle = event;
    return result;
}

static int enter_counter(const struct library *library, const char *name, int mode,
                         struct meaning meaning, void **handle)
{
    if (mode & ~(PAPI_SDE_RW | PAPI_SDE_INSTANT))
        return REFUSE(SDE_ECMP,
                      "0x%x is no mode. Combine PAPI_SDE_RO or _RW with _DELTA or _INSTANT.",
                      (unsigned)mode);
    if (meaning.type < PAPI_SDE_long_long || meaning.type > PAPI_SDE_float)
        return REFUSE(SDE_EINVAL, "A counter's type must be long long, int, double or float.");
    const bool is_real = meaning.type == PAPI_SDE_double || meaning.type == PAPI_SDE_float;
    const bool can_write = meaning.origin == VARIABLE || meaning.origin == CREATED;
    meaning.traits = (meaning.origin == NOTHING ? SDE_REGISTERED : IN_USE) |
                     (mode & PAPI_SDE_INSTANT ? SDE_LEVEL : SDE_TOTAL) | (is_real ? SDE_REAL : 0) |
                     (mode & PAPI_SDE_RW && can_write ? SDE_WRITABLE : 0) |
                     (meaning.origin == CREATED ? SDE_ANNOUNCES : 0);
    return enter(library, name, (struct registration){.meaning = meaning}, handle);
}

int register_variable(papi_handle_t library, const char *name, int mode, int type, void *variable)
{
    const struct meaning meaning = {
        .origin = variable ? VARIABLE : NOTHING, .type = type, .variable = variable};
    return enter_counter(library, name, mode, meaning, NULL);
}

int register_callback(papi_handle_t library, const char *name, int mode, int type,
                      papi_sde_fptr_t callback, void *argument)
{
    const struct meaning meaning = {.origin = callback ? CALLBACK : NOTHING,
                                    .type = type,
                                    .variable = argument,
                                    .callback = callback};
    return enter_counter(library, name, mode, meaning, NULL);
}

int register_created(papi_handle_t library, const char *name, int mode, void **counter)
{
    const struct meaning meaning = {.origin = CREATED, .type = PAPI_SDE_long_long};
    return enter_counter(library, name, mode, meaning, counter);
}

int register_recorder(papi_handle_t library, const char *name, size_t size, value_order *order,
                      void **recorder)
{
    if (size == 0)
        return REFUSE(SDE_EINVAL, "A recorder's values cannot have 0 bytes.");
    return enter(library, name, (struct registration){{.origin = RECORDER}, size, order}, recorder);
}

int register_counting_set(papi_handle_t library, const char *name, void **set)
{
    const struct meaning meaning = {.origin = COUNTING_SET, .traits = IN_USE | SDE_ADDRESS};
    return enter(library, name, (struct registration){.meaning = meaning}, set);
}

int register_description(papi_handle_t library, const char *name, const char *description)
{
    struct sde_event *event;
    if (!library)
        return SDE_OK;
    if (library_find_event(library, name, &event) != SDE_OK)
        return SDE_EINVAL;
    if (!description)
        return REFUSE(SDE_EINVAL, "The description of %.200s is NULL.", event->name);
    changes_lock();
    const int result = event_describe(event, description);
    changes_unlock();
    return result;
}

void *registered_handle(papi_handle_t library, const char *name)
{
    struct sde_event *event;
    return library && library_find_event(library, name, &event) == SDE_OK ? event : NULL;
}
