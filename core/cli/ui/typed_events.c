#include "cli/ui/typed_events.h"

#include <papi.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"
#include "system/event_list.h"

static bool has(const struct typed_events *events, struct span name)
{
    for (size_t i = 0; i < events->count; i++)
        if (strlen(events->names[i]) == name.length &&
            memcmp(events->names[i], name.start, name.length) == 0)
            return true;
    return false;
}

bool typed_events_take(struct typed_events *events, const char *list, size_t most)
{
    bool names_any = false;
    for (struct span rest = span_of(list), name; event_list_next(&rest, &name);) {
        names_any = true;
        if (has(events, name))
            continue;
        if (events->count == most)
            return REFUSE("it counts at most %zu events at a time.", most);
        events->names[events->count] = strndup(name.start, name.length);
        if (!events->names[events->count])
            return REFUSE_NO_MEMORY();
        events->count++;
    }
    return names_any || REFUSE("-e names no event. `papi list` shows the names.");
}

bool typed_events_check(const struct typed_events *events)
{
    int code;
    for (size_t i = 0; i < events->count; i++)
        if (PAPI_event_name_to_code(events->names[i], &code) != PAPI_OK)
            return false;
    return true;
}

void typed_events_free(struct typed_events *events)
{
    for (size_t i = 0; i < events->count; i++)
        free(events->names[i]);
    events->count = 0;
}
