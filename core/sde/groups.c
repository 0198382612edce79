#include "sde/groups.h"

#include <stdlib.h>

#include "sde/library.h"
#include "sde/locks.h"
#include "sde/values.h"

static uint64_t walk;

void walk_begin(void)
{
    walk++;
}

bool walk_has_reached(const struct sde_event *event)
{
    return event->latest_visit == walk;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest. */
void walk_visit(struct sde_event *event)
{
    if (!event || walk_has_reached(event))
        return;
    event->latest_visit = walk;
    const struct meaning *meaning = event_meaning(event);
    walk_visit(meaning->recorder);
    for (const struct member *member = meaning->members; member; member = member->next)
        walk_visit(member->event);
}

static int check_joining(struct sde_event *event, const struct sde_event *group, int operation)
{
    const struct meaning *meaning = event_meaning(group);
    if (meaning->traits & SDE_REGISTERED && meaning->origin != GROUP)
        return REFUSE(SDE_EINVAL, "%.200s is registered, and is no group.", group->name);
    if (meaning->origin == GROUP && meaning->type != operation)
        return REFUSE(SDE_EINVAL, "The group %.200s has another operation.", group->name);
    if (event_meaning(event)->traits & SDE_ADDRESS)
        return REFUSE(SDE_EINVAL, "%.200s gives an address, which no group takes.", event->name);
    walk_begin();
    walk_visit(event);
    if (walk_has_reached(group))
        return REFUSE(SDE_EINVAL, "The group %.200s would contain itself.", group->name);
    return SDE_OK;
}

static int join(struct sde_event *event, struct sde_event *group, const struct library *library,
                int operation)
{
    if (check_joining(event, group, operation) != SDE_OK)
        return SDE_EINVAL;
    struct meaning meaning = *event_meaning(group);
    if (meaning.origin != GROUP)
        meaning = (struct meaning){.origin = GROUP,
                                   .traits = SDE_REGISTERED | SDE_HAS_VALUE,
                                   .library = library,
                                   .type = operation,
                                   .offset = meaning.offset,
                                   .is_continued = meaning.traits & SDE_HAS_VALUE};
    for (const struct member *member = meaning.members; member; member = member->next)
        if (member->event == event)
            return SDE_OK;
    struct member *member = malloc(sizeof *member);
    if (!member)
        return REFUSE_NO_MEMORY();
    *member = (struct member){event, meaning.members};
    meaning.members = member;
    /* What was counted under an earlier registration must not count again. */
    if (operation == PAPI_SDE_SUM && (meaning.is_continued || event_meaning(event)->is_continued))
        meaning.offset = number_difference(meaning.offset, value_read(event, &direct_gate).total);
    event_change(group, &meaning);
    return SDE_OK;
}

int group_add(papi_handle_t library, const char *name, const char *group, uint32_t operation)
{
    struct sde_event *event;
    char full[NAME_SIZE];
    if (!library)
        return SDE_OK;
    if (library_find_event(library, name, &event) != SDE_OK ||
        library_name_event(library, group, full) != SDE_OK)
        return SDE_EINVAL;
    if (operation > PAPI_SDE_MIN)
        return REFUSE(SDE_EINVAL, "A group's operation must be PAPI_SDE_SUM, _MAX or _MIN.");
    changes_lock();
    struct sde_event *found = events_find_or_add(full);
    const int result = found ? join(event, found, library, (int)operation) : REFUSE_NO_MEMORY();
    changes_unlock();
    return result;
}
