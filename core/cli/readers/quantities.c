#include "cli/readers/quantities.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"
#include "system/text.h"

bool take_label(struct quantity *event, const json_t *definition)
{
    const char *label = json_string_value(json_object_get(definition, "label"));
    event->lacks_label = !label;
    for (event->label = COUNT_MEASURED; label; event->label++) {
        if (strcmp(label, count_label_name(event->label)) == 0)
            break;
        if (event->label == COUNT_MODELLED)
            return REFUSE("%s has the unknown label \"%s\"", event->name, label);
    }
    return true;
}

struct quantity *add_quantity(struct profile *profile, const char *name)
{
    struct quantity *quantity = &profile->quantities[profile->quantity_count++];
    quantity->coverage = 1;
    descriptor_of_plain_count(&quantity->descriptor, name);
    return copy_text(&quantity->name, name) ? quantity : NULL;
}

bool begin_quantities(struct profile *profile, size_t event_count)
{
    if (event_count > MAX_EVENTS)
        return REFUSE("it has more than %d events, which is the limit", MAX_EVENTS);
    profile->quantities = calloc(FIRST_EVENT + event_count, sizeof *profile->quantities);
    if (!profile->quantities)
        return REFUSE_NO_MEMORY();
    if (!add_quantity(profile, "real_time_nsec") || !add_quantity(profile, "cycles"))
        return false;
    papillon_event_t *time = &profile->quantities[WALL_TIME].descriptor;
    text_copy(time->unit, sizeof time->unit, "ns");
    return true;
}
