#include "api/initialisation.h"

#include <stdlib.h>

#include "api/component_info.h"
#include "api/library.h"
#include "api/machine.h"
#include "api/user_locks.h"
#include "events/natives.h"
#include "events/user_file.h"
#include "regions/session.h"
#include "sets/handles.h"
#include "sets/overflow.h"
#include "sets/threads.h"
#include "sources/registry.h"
#include "system/fd.h"
#include "system/lock.h"
#include "system/own_io.h"

static void forget_events(void)
{
    if (!regions_hold_events())
        natives_clear();
    user_file_forget_all(regions_hold_events());
}

static const struct life_part events_life = {.shut_down = forget_events};

/* Each part may use those after it, and its locks are taken before theirs. The library's is first.
 */
static const struct life_part *const parts[] = {
    &regions_life, &user_locks_life, &handles_life,        &threads_life, &overflow_life,
    &events_life,  &machine_life,    &component_info_life, &sources_life, &own_io_life};

static int beginning;

static void begin(void)
{
    fds_prepare();
    beginning = life_begin(parts, sizeof parts / sizeof(const struct life_part *));
}

/* At loading, so that no fork can come between a thread's first lock and our fork handlers. */
__attribute__((constructor(101))) static void begin_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, begin);
}

static _Thread_local const void *calling_copy;

const void *library_act_for(const void *copy)
{
    const void *earlier = calling_copy;
    calling_copy = copy;
    return earlier;
}

/* The copies that have initialised the library or made a set, and have not shut down since. */
static bool is_used_here;
static struct user {
    struct user *next;
    const void *copy;
} * other_users;

static struct user **find_caller(void)
{
    struct user **link = &other_users;
    while (*link && (*link)->copy != calling_copy)
        link = &(*link)->next;
    return link;
}

static int add_caller(void)
{
    is_used_here = is_used_here || !calling_copy;
    struct user **link = find_caller();
    if (!calling_copy || *link)
        return PAPI_OK;
    if (!(*link = calloc(1, sizeof **link)))
        return FAIL_NO_MEMORY();
    (*link)->copy = calling_copy;
    return PAPI_OK;
}

static void remove_caller(void)
{
    is_used_here = is_used_here && calling_copy;
    struct user **link = find_caller();
    struct user *user = *link;
    if (user)
        *link = user->next;
    free(user);
}

static bool is_used(void)
{
    return is_used_here || other_users;
}

/* Under the library's lock. As in PAPI 5, the first call decides the levels. */
static int initialise(int levels)
{
    if (beginning != PAPI_OK)
        return FAIL_NO_MEMORY();
    if (library_levels() != PAPI_NOT_INITED)
        return PAPI_OK;
    overflow_initialise();
    TRY(sources_initialise());
    TRY(user_file_initialise());
    library_set_levels(levels);
    return PAPI_OK;
}

/* For the older releases that it serves, compat/ passes today's version. */
int PAPI_library_init(int version)
{
    if (version != PAPI_VER_CURRENT)
        return FAIL(PAPI_EINVAL,
                    "The program was built for PAPI %d.%d, and this library serves 5.5 to %d.%d. "
                    "Rebuild it with this library's papi.h, and pass PAPI_VER_CURRENT.",
                    PAPI_VERSION_MAJOR(version), PAPI_VERSION_MINOR(version),
                    PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION));
    /* In a static program, one of its own constructors may come before ours. */
    begin_once();
    library_lock();
    int result = initialise(PAPI_LOW_LEVEL_INITED);
    if (result == PAPI_OK)
        result = add_caller();
    library_unlock();
    return result == PAPI_OK ? PAPI_VER_CURRENT : result;
}

int library_initialise_on_demand(int levels)
{
    if (library_levels() != PAPI_NOT_INITED)
        return PAPI_OK;
    begin_once();
    library_lock();
    const int result = initialise(levels);
    library_unlock();
    return result;
}

int PAPI_create_eventset(int *set)
{
    TRY(require_library());
    REQUIRE_POINTER(set);
    if (*set != PAPI_NULL)
        return FAIL(PAPI_EINVAL, "The new set's handle holds %d. Set it to PAPI_NULL first.", *set);
    struct thread *thread;
    TRY(threads_enter(&thread));
    library_lock();
    int result = add_caller();
    if (result == PAPI_OK)
        result = handles_create_set(calling_copy, set);
    library_unlock();
    return result;
}

void PAPI_shutdown(void)
{
    if (require_library() != PAPI_OK)
        return;
    library_lock();
    remove_caller();
    const bool seems_last = !is_used();
    library_unlock();
    if (seems_last)
        overflow_finish();

    /* Another copy may have begun meanwhile. */
    library_lock();
    if (is_used()) {
        handles_destroy_sets_of(calling_copy);
        threads_forget_destroyed_sets();
        overflow_resume();
    } else {
        library_set_levels(PAPI_NOT_INITED);
        life_shut_down();
    }
    library_unlock();
}

int PAPI_is_initialized(void)
{
    return library_levels() | (threads_identifier() ? PAPI_THREAD_LEVEL_INITED : 0);
}
