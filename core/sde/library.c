#include "sde/library.h"

#include <stdlib.h>
#include <string.h>

#include "sde/locks.h"

static struct library *libraries;

static struct library *find_or_add(const char *name)
{
    for (struct library *library = libraries; library; library = library->next)
        if (strcmp(library->name, name) == 0)
            return library;
    const size_t size = strlen(name) + 1;
    struct library *library = malloc(sizeof *library + size);
    if (!library)
        return NULL;
    *library = (struct library){MARK_OF_LIBRARY, libraries};
    memcpy(library->name, name, size);
    return libraries = library;
}

papi_handle_t library_open(const char *name)
{
    if (!name || !*name)
        return REFUSE(NULL, "The library's name is empty.");
    changes_lock();
    struct library *library = find_or_add(name);
    changes_unlock();
    return library ? library : REFUSE(NULL, "An allocation failed.");
}

int library_check(const struct library *library)
{
    if (library->mark != MARK_OF_LIBRARY)
        return REFUSE(SDE_EINVAL, "The handle is not one that papi_sde_init gave.");
    return SDE_OK;
}

int library_name_event(const struct library *library, const char *name, char full[NAME_SIZE])
{
    if (library_check(library) != SDE_OK)
        return SDE_EINVAL;
    if (!name || !*name)
        return REFUSE(SDE_EINVAL, "An event of %.200s has an empty name.", library->name);
    if (snprintf(full, NAME_SIZE, "%s::%s", library->name, name) > LONGEST_NAME)
        return REFUSE(SDE_EINVAL, "The name \"%.60s...\" is too long. The limit is %d bytes.", full,
                      LONGEST_NAME);
    return SDE_OK;
}

int library_find_event(const struct library *library, const char *name, struct sde_event **event)
{
    char full[NAME_SIZE];
    if (library_name_event(library, name, full) != SDE_OK)
        return SDE_EINVAL;
    *event = events_find(full, false);
    if (!*event || !event_is_registered(*event))
        return REFUSE(SDE_EINVAL, "%.200s is not registered.", full);
    return SDE_OK;
}
