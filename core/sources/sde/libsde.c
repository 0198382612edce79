#include "sources/sde/libsde.h"

#include <stdlib.h>
#include <string.h>

#include "system/life_cycle.h"
#include "system/objects.h"
#include "system/program_calls.h"
#include "system/text.h"

__attribute__((used, visibility("hidden"))) struct sde_reader reader_of_libsde;

OBJECT_NOTE(SDE_READER_NOTE, reader_of_libsde);

static int attach_to(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size, (void)unused;
    _Atomic(const struct sde_provider *) *noted = object_noted(object, SDE_PROVIDER_NOTE);
    const struct sde_provider *provider = noted ? *noted : NULL;
    if (provider)
        provider->attach(&reader_of_libsde);
    return provider != NULL;
}

/* A libsde that is first called later finds us. In a forked child, looking for one could hang. */
__attribute__((constructor(101))) static void find_earlier_provider(void)
{
    dl_iterate_phdr(attach_to, NULL);
}

const struct sde_provider *libsde_provider(void)
{
    return reader_of_libsde.provider;
}

static int name_if_foreign(struct dl_phdr_info *object, size_t size, void *path)
{
    (void)size;
    const char *slash = strrchr(object->dlpi_name, '/');
    struct span file = span_of(slash ? slash + 1 : object->dlpi_name);
    if (!span_skip(&file, "libsde.so") || object_noted(object, SDE_PROVIDER_NOTE))
        return 0;
    *(const char **)path = object->dlpi_name;
    return 1;
}

const char *libsde_foreign_copy(void)
{
    const char *path = NULL;
    if (!life_loader_may_be_locked())
        dl_iterate_phdr(name_if_foreign, &path);
    return path;
}

static long long count(papi_sde_fptr_t callback, void *argument)
{
    return CALL_PROGRAM(callback, argument);
}

static int compare(int (*order)(const void *, const void *), const void *left, const void *right)
{
    return CALL_PROGRAM(order, left, right);
}

const struct sde_gate gate_for_libsde = {count, compare};

struct sde_event *libsde_find(const char *name, bool any_case)
{
    const struct sde_provider *provider = libsde_provider();
    return provider ? provider->find(name, any_case) : NULL;
}

uint32_t libsde_traits(const char *name)
{
    struct sde_event *event = libsde_find(name, false);
    return event ? libsde_provider()->describe(event).traits : 0;
}

static struct interest *find_from(struct sde_interest *interest, const char *name)
{
    while (interest && strcmp(interest->name, name) != 0)
        interest = interest->next;
    return (struct interest *)interest;
}

static struct interest *find_or_add(const char *name)
{
    struct sde_interest *first = reader_of_libsde.interests;
    struct interest *found = find_from(first, name);
    const size_t size = strlen(name) + 1;
    struct interest *added = found ? NULL : calloc(1, sizeof *added + size);
    if (!added)
        return found;
    added->base.name = memcpy(added->name, name, size);
    do {
        added->base.next = first;
        if (atomic_compare_exchange_strong(&reader_of_libsde.interests, &first, &added->base))
            return added;
    } while (!(found = find_from(first, name)));
    free(added);
    return found;
}

struct interest *interest_hold(const char *name)
{
    struct interest *interest = find_or_add(name);
    if (!interest)
        return NULL;
    interest->base.holders++;
    if (libsde_provider())
        libsde_provider()->await_changes();
    return interest;
}

void interest_drop(struct interest *interest)
{
    interest->base.holders--;
}

struct sde_reading interest_read(struct interest *interest)
{
    struct sde_event *event = interest->event;
    if (!event && (event = libsde_find(interest->name, false)))
        interest->event = event;
    return event ? libsde_provider()->read(event, &gate_for_libsde) : (struct sde_reading){0};
}
