/* Entry points for threads. */
#include "sets/threads.h"

#include "api/library.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/program_calls.h"

int PAPI_thread_init(unsigned long (*identify)(void))
{
    TRY(require_library());
    REQUIRE_POINTER(identify);
    struct thread *thread;
    TRY(threads_enter(&thread));
    threads_set_identifier(identify);
    const unsigned long id = CALL_PROGRAM(identify);
    library_lock();
    thread->id = id;
    library_unlock();
    return PAPI_OK;
}

unsigned long PAPI_thread_id(void)
{
    thread_identifier *identify = threads_identifier();
    if (identify)
        return CALL_PROGRAM(identify);
    return (unsigned long)FAIL(PAPI_EMISC, "Threads have no ids yet. Give PAPI_thread_init a "
                                           "function such as pthread_self first.");
}

int PAPI_register_thread(void)
{
    TRY(require_library());
    struct thread *thread;
    return threads_enter(&thread);
}

int PAPI_unregister_thread(void)
{
    TRY(require_library());
    threads_leave();
    return PAPI_OK;
}

int PAPI_list_threads(unsigned long *ids, int *count)
{
    REQUIRE_POINTER(count);
    if (ids && *count <= 0)
        return FAIL(PAPI_EINVAL, "The count is %d. Set it to the room in the array.", *count);
    library_lock();
    const int known = threads_list(ids, NULL, 0, ids ? *count : 0);
    library_unlock();
    *count = ids && known > *count ? *count : known;
    return PAPI_OK;
}

static int require_slot(int slot)
{
    TRY(require_library());
    if (slot < 0 || slot >= PAPI_NUM_TLS)
        return FAIL(PAPI_EINVAL, "There is no slot %d. Use PAPI_USR1_TLS or PAPI_USR2_TLS.", slot);
    return PAPI_OK;
}

int PAPI_set_thr_specific(int slot, void *data)
{
    TRY(require_slot(slot));
    struct thread *thread;
    TRY(threads_enter(&thread));
    thread->slots[slot] = data;
    return PAPI_OK;
}

static int gather_slots(int slot, PAPI_all_thr_spec_t *all)
{
    const bool stores = all->id || all->data;
    if (stores && all->num <= 0)
        return FAIL(PAPI_EINVAL, "num is %d. Set it to the room in the arrays.", all->num);
    library_lock();
    const int known = threads_list(all->id, all->data, slot, all->num);
    library_unlock();
    all->num = stores && known > all->num ? all->num : known;
    return PAPI_OK;
}

int PAPI_get_thr_specific(int slot, void **data)
{
    TRY(require_slot(slot & ~PAPI_TLS_ALL_THREADS));
    REQUIRE_POINTER(data);
    if (slot & PAPI_TLS_ALL_THREADS)
        return gather_slots(slot & ~PAPI_TLS_ALL_THREADS, (PAPI_all_thr_spec_t *)data);
    struct thread *thread;
    TRY(threads_enter(&thread));
    *data = thread->slots[slot];
    return PAPI_OK;
}
