#include "cli/readers/known_events.h"

#include <pthread.h>
#include <string.h>

#include "cli/metrics/descriptor.h"
#include "cli/model/name_tree.h"
#include "cli/support/basics.h"

enum { MOST_REMEMBERED = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct name_tree names;
static papillon_event_t *descriptors; /* parallel to the names */
static size_t capacity;

/* If there is no room, the library is merely asked again. */
static void remember(const papillon_event_t *event, const char *name)
{
    if (names.count >= MOST_REMEMBERED || !RESERVE(descriptors, capacity, names.count + 2))
        return;
    descriptors[name_tree_add(&names, ROOT_NODE, name)] = *event;
}

void known_event(papillon_event_t *event, const char *name)
{
    pthread_mutex_lock(&lock);
    const uint32_t node = name_tree_find(&names, ROOT_NODE, name);
    if (node) {
        *event = descriptors[node];
    } else {
        descriptor_look_up(event, name);
        remember(event, name);
    }
    pthread_mutex_unlock(&lock);
}

bool upstream_event_is_real(const papillon_event_t *event, const json_t *definition)
{
    /* The library describes that component's events only on a CPU that has them. */
    const char *component = json_string_value(json_object_get(definition, "component"));
    return event->is_real || (component && strcmp(component, "topdown") == 0);
}
