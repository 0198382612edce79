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
    struct native **by_index;
    size_t count;
    size_t capacity;
    const struct native *first_listed[COMPONENT_COUNT];
} natives;

static int compare_names(const void *left, const void *right)
{
    return text_compare(((const struct native *)left)->name, ((const struct native *)right)->name);
}

static struct native *look_up(const char *name)
{
    struct native **node = tfind(&(struct native){.name = name}, &natives.by_name, compare_names);
    return node ? *node : NULL;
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
    if (!tsearch(native, &natives.by_name, compare_names)) {
        free(native);
        return NULL;
    }
    natives.by_index[natives.count++] = native;
    return native;
}

int natives_by_name(const char *name, struct native **native)
{
    if ((*native = look_up(name)))
        return PAPI_OK;
    if (natives.count >= MAX_NAMES)
        return FAIL(PAPI_ECOUNT,
                    "%.200s is beyond the limit of %d different event names. Reuse names, or call "
                    "PAPI_shutdown.",
                    name, MAX_NAMES);
    struct source_event event;
    const int result = sources_find(name, &event);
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
    const int result = sources_find(native->name, &native->event);
    native->event.description = description;
    return result;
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
    if (!natives.first_listed[component]) {
        /* An earlier attempt may have failed halfway. */
        for (size_t i = 0; i < natives.count; i++)
            if (natives.by_index[i]->event.component == component)
                natives.by_index[i]->is_listed = false;
        struct listing listing = {.component = component};
        result = component_list(component, link_listed, &listing);
        if (result == PAPI_OK)
            natives.first_listed[component] = listing.first;
    }
    *first = natives.first_listed[component];
    return result;
}

static void free_native(void *native)
{
    source_event_free(&((struct native *)native)->event);
    free(native);
}

void natives_clear(void)
{
    tdestroy(natives.by_name, free_native);
    free(natives.by_index);
    memset(&natives, 0, sizeof natives);
}
