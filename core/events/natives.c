#include "events/natives.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "sources/registry.h"
#include "system/error.h"
#include "system/text.h"

enum { MAX_NAMES = 1000000 };

static struct {
    void *by_name;
    void *by_spelling; /* those of the sources whose events change */
    struct native **by_index;
    size_t count;
    size_t capacity;
    struct list {
        const struct native *first;
        uint64_t changes;
    } lists[COMPONENT_COUNT];
} natives;

static int compare_names(const void *left, const void *right)
{
    return text_compare(((const struct native *)left)->name, ((const struct native *)right)->name);
}

static int compare_spellings(const void *left, const void *right)
{
    return strcmp(((const struct native *)left)->name, ((const struct native *)right)->name);
}

static uint64_t changes_of(int component)
{
    const struct source *source = component_source(component);
    return source->count_changes ? source->count_changes() : 0;
}

/* The trees keep the first native of each name. */
static struct native *look_up(const char *name)
{
    const struct native key = {.name = name};
    struct native **node = tfind(&key, &natives.by_spelling, compare_spellings);
    node = node ? node : tfind(&key, &natives.by_name, compare_names);
    return node ? natives_by_code((*node)->code) : NULL;
}

static struct native *insert(const char *name, struct source_event event)
{
    if (natives.count == natives.capacity) {
        const size_t capacity = natives.capacity ? 2 * natives.capacity : 16;
        struct native **grown = realloc(natives.by_index, capacity * sizeof(struct native *));
        if (!grown)
            return NULL;
        natives.by_index = grown;
        natives.capacity = capacity;
    }
    const size_t name_size = strlen(name) + 1;
    struct native *native = malloc(sizeof *native + name_size);
    if (!native)
        return NULL;
    *native = (struct native){.name = memcpy(native + 1, name, name_size),
                              .code = PAPI_NATIVE_MASK | (int)natives.count,
                              .event = event};
    if (!(component_source(event.component)->count_changes
              ? tsearch(native, &natives.by_spelling, compare_spellings)
              : tsearch(native, &natives.by_name, compare_names))) {
        free(native);
        return NULL;
    }
    natives.by_index[natives.count++] = native;
    return native;
}

/* Only a name that says whose it is can stand for an event that is yet to come. */
static int find(const char *name, struct source_event *event)
{
    int result = sources_find(name, event);
    const char *bare;
    const int component = component_named(component_prefix_of(name, &bare));
    const struct source *source = component < 0 ? NULL : component_source(component);
    if (result != SOURCE_UNKNOWN_NAME || !source || !source->anticipate)
        return result;
    result = source->anticipate(bare, event);
    event->source = source;
    event->component = component;
    return result;
}

int natives_by_name(const char *name, struct native **native)
{
    if ((*native = look_up(name))) {
        TRY(natives_renew((*native)->code));
        *native = natives_by_code((*native)->code);
        return PAPI_OK;
    }
    if (natives.count >= MAX_NAMES)
        return FAIL(PAPI_ECOUNT,
                    "%.200s is beyond the limit of %d different event names. Reuse names, or call "
                    "PAPI_shutdown.",
                    name, MAX_NAMES);
    struct source_event event;
    const int result = find(name, &event);
    if (result != PAPI_OK || (*native = insert(name, event)))
        return result;
    source_event_free(&event);
    return FAIL_NO_MEMORY();
}

struct native *natives_by_code(int code)
{
    const size_t index = (size_t)(code & PAPI_UE_AND_MASK);
    return IS_NATIVE(code) && index < natives.count ? natives.by_index[index] : NULL;
}

int natives_encode(struct native *native)
{
    if (native->event.encoding)
        return PAPI_OK;
    /* The listing describes a unit mask; find knows only its event. */
    const char *description = native->event.description;
    const int result = find(native->name, &native->event);
    native->event.description = description;
    return result;
}

static bool are_alike(const struct source_event *left, const struct source_event *right)
{
    return left->part_count == right->part_count && left->is_level == right->is_level &&
           left->is_real == right->is_real && left->is_polled == right->is_polled &&
           left->is_writable == right->is_writable && left->combination == right->combination &&
           left->description == right->description &&
           strcmp(left->canonical_name, right->canonical_name) == 0;
}

static int replace(struct native *native, struct source_event event, uint64_t changes)
{
    struct native *successor = malloc(sizeof *successor);
    if (!successor) {
        source_event_free(&event);
        return FAIL_NO_MEMORY();
    }
    *successor = *native;
    successor->event = event;
    successor->changes = changes;
    successor->earlier = native;
    natives.by_index[native->code & PAPI_UE_AND_MASK] = successor;
    return PAPI_OK;
}

int natives_renew(int code)
{
    struct native *native = natives_by_code(code);
    if (!native || !native->event.encoding)
        return PAPI_OK;
    const uint64_t changes = changes_of(native->event.component);
    if (changes == native->changes)
        return PAPI_OK;
    /* A name without its component would be unknown once the event has gone. */
    const char *bare;
    const bool is_full = component_prefix_of(native->name, &bare).length;
    struct source_event event;
    TRY(find(is_full ? native->name : native->event.canonical_name, &event));
    if (!are_alike(&native->event, &event))
        return replace(native, event, changes);
    native->changes = changes;
    source_event_free(&event);
    return PAPI_OK;
}

struct listing {
    int component;
    struct native *first;
    struct native *event;
    struct native *unit_mask;
};

static int link_listed(const struct listed_event *listed, void *context)
{
    struct listing *listing = context;
    struct native *native = look_up(listed->name);
    if (!native &&
        !(native = insert(listed->name, (struct source_event){.component = listing->component})))
        return FAIL_NO_MEMORY();
    /* Names that differ only in letter case are one event; linking it twice would make a loop. */
    if (native->is_listed)
        return PAPI_OK;
    native->is_listed = true;
    native->next_event = NULL;
    native->event.description = listed->description;

    if (listed->is_unit_mask) {
        listing->unit_mask->next_unit_mask = native;
    } else {
        if (listing->event)
            listing->event->next_event = native;
        else
            listing->first = native;
        listing->event = native;
    }
    listing->unit_mask = native;
    return PAPI_OK;
}

int natives_first_listed(int component, const struct native **first)
{
    int result = PAPI_OK;
    struct list *list = &natives.lists[component];
    const uint64_t changes = changes_of(component);
    if (!list->first || list->changes != changes) {
        /* An earlier attempt may have failed halfway, or be out of date. */
        for (size_t i = 0; i < natives.count; i++)
            if (natives.by_index[i]->event.component == component)
                natives.by_index[i]->is_listed = false;
        struct listing listing = {.component = component};
        result = component_list(component, link_listed, &listing);
        if (result == PAPI_OK)
            *list = (struct list){listing.first, changes};
    }
    *first = list->first;
    return result;
}

static void leave_alone(void *native)
{
    (void)native;
}

void natives_clear(void)
{
    tdestroy(natives.by_name, leave_alone);
    tdestroy(natives.by_spelling, leave_alone);
    for (size_t i = 0; i < natives.count; i++) {
        for (struct native *native; (native = natives.by_index[i]); free(native)) {
            natives.by_index[i] = native->earlier;
            source_event_free(&native->event);
        }
    }
    free(natives.by_index);
    memset(&natives, 0, sizeof natives);
}
