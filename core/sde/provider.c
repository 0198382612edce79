#include "sde/provider.h"

#include <stdlib.h>
#include <string.h>

#include "sde/groups.h"
#include "sde/library.h"
#include "sde/locks.h"
#include "sde/registration.h"
#include "sde/removal.h"
#include "sde/updates.h"
#include "sde/values.h"
#include "system/objects.h"
#include "system/pinning.h"

__attribute__((used)) _Atomic(const struct sde_provider *) known_provider;

OBJECT_NOTE(SDE_PROVIDER_NOTE, known_provider);

static void attach(struct sde_reader *reader)
{
    const struct sde_provider *none = NULL;
    if (atomic_compare_exchange_strong(&reader->provider, &none, known_provider))
        removal_heed_reader(reader);
}

static void watch(struct sde_event *event, struct sde_interest *interest)
{
    event->watcher = interest;
}

static void await_changes(void)
{
    changes_lock();
    changes_unlock();
}

static const struct sde_provider this_copy = {
    .interface = {.init = library_open,
                  .shutdown = remove_library,
                  .register_counter = register_variable,
                  .register_counter_cb = register_callback,
                  .unregister_counter = remove_event,
                  .describe_counter = register_description,
                  .add_counter_to_group = group_add,
                  .create_counter = register_created,
                  .inc_counter = update_increment,
                  .create_recorder = register_recorder,
                  .create_counting_set = register_counting_set,
                  .counting_set_insert = update_insert,
                  .counting_set_remove = update_remove,
                  .record = update_record,
                  .reset_recorder = update_reset_recorder,
                  .reset_counter = update_reset_counter,
                  .get_counter_handle = registered_handle},
    .attach = attach,
    .count_changes = events_count_changes,
    .find = events_find,
    .next = events_next,
    .describe = value_describe,
    .read = value_read,
    .write = value_write,
    .watch = watch,
    .await_changes = await_changes,
    .copy = value_copy};

static int find_provider(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)size;
    _Atomic(const struct sde_provider *) *noted = object_noted(object, SDE_PROVIDER_NOTE);
    const struct sde_provider **found = result;
    return noted && (*found = *noted);
}

static int greet_reader(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size, (void)unused;
    struct sde_reader *reader = object_noted(object, SDE_READER_NOTE);
    if (reader)
        attach(reader);
    return 0;
}

static void read_environment(void)
{
    const char *debug = secure_getenv("PAPI_DEBUG");
    _sde_be_verbose |= secure_getenv("PAPI_VERBOSE") != NULL;
    _sde_debug |= debug && (strstr(debug, "SUBSTRATE") || strstr(debug, "ALL"));
}

/* The loader's lock, which dl_iterate_phdr holds, is the only one that all copies share. */
static int establish(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)object, (void)size;
    const struct sde_provider *found = NULL;
    if (known_provider)
        return 1;
    read_environment();
    dl_iterate_phdr(find_provider, &found);
    known_provider = found ? found : &this_copy;
    if (!found)
        dl_iterate_phdr(greet_reader, NULL);
    *(bool *)result = !found;
    return 1;
}

const struct sde_provider *provider_establish(void)
{
    bool has_become_it = false;
    dl_iterate_phdr(establish, &has_become_it);
    if (has_become_it)
        pin_object_at((uintptr_t)&this_copy);
    return known_provider;
}
