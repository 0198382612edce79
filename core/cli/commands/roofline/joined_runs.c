#include "cli/commands/roofline/joined_runs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

#define NO_OBJECT UINT32_MAX

/* The two runs know different things of a file, and their generated code has nothing in common. */
static uint32_t find_twin(const struct address_counts *joined, const struct code_object *object)
{
    for (uint32_t i = 0; object->kind != OBJECT_GENERATED && i < joined->object_count; i++)
        if (joined->objects[i].kind == object->kind &&
            strcmp(joined->objects[i].path, object->path) == 0)
            return i;
    return NO_OBJECT;
}

static bool add_site(struct address_counts *joined, const struct address_counts *run, uint32_t site,
                     uint32_t object, size_t first_event, uint32_t *added)
{
    struct site wanted = run->sites[site];
    wanted.object = object;
    if (!address_counts_find_site(joined, wanted, added))
        return false;
    joined->sites[*added].flops += wanted.flops;
    for (size_t event = 0; event < run->event_count; event++)
        site_values(joined, *added)[first_event + event] += site_values(run, site)[event];
    return true;
}

static bool add_times(struct joined_runs *joined, const struct address_counts *timed,
                      uint32_t *objects)
{
    memset(objects, 0xff, timed->object_count * sizeof *objects);
    for (uint32_t site = 0; site < timed->site_count; site++) {
        const struct code_object *own = &timed->objects[timed->sites[site].object];
        uint32_t *object = &objects[timed->sites[site].object];
        if (*object == NO_OBJECT)
            *object = find_twin(&joined->counts, own);
        if ((*object == NO_OBJECT && !address_counts_find_object(&joined->counts, own, object)) ||
            !add_site(&joined->counts, timed, site, *object, JOINED_TIME,
                      &joined->site_of_timed[site]))
            return false;
    }
    return true;
}

static bool add_counts(struct address_counts *joined, const struct address_counts *counted,
                       uint32_t *objects)
{
    for (size_t i = 0; i < counted->object_count; i++)
        objects[i] = find_twin(joined, &counted->objects[i]);
    for (uint32_t site = 0, added; site < counted->site_count; site++) {
        const uint32_t object = objects[counted->sites[site].object];
        if (object != NO_OBJECT &&
            !add_site(joined, counted, site, object, FIRST_JOINED_COUNT, &added))
            return false;
    }
    return true;
}

static bool add_events(struct address_counts *joined, const struct address_counts *run)
{
    for (size_t i = 0; i < run->event_count; i++)
        if (!address_counts_add_event(joined, run->events[i].name))
            return false;
    return true;
}

bool joined_runs_build(struct joined_runs *joined, const struct address_counts *timed,
                       const struct address_counts *counted)
{
    struct address_counts *counts = &joined->counts;
    counts->is_simulated = counted->is_simulated;
    uint32_t *objects = calloc(timed->object_count + counted->object_count + 1, sizeof *objects);
    joined->site_of_timed = calloc(timed->site_count + 1, sizeof *joined->site_of_timed);
    const bool is_built = ((objects && joined->site_of_timed) || REFUSE_NO_MEMORY()) &&
                          add_events(counts, timed) && add_events(counts, counted) &&
                          add_times(joined, timed, objects) &&
                          add_counts(counts, counted, objects) &&
                          code_profile_build(&joined->profile, counts, LINES_OF_ALL_OBJECTS);
    free(objects);
    return is_built;
}

void joined_runs_free(struct joined_runs *joined)
{
    code_profile_free(&joined->profile);
    address_counts_free(&joined->counts);
    free(joined->site_of_timed);
}
