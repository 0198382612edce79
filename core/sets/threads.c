#include "sets/threads.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sets/handles.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/program_calls.h"

static LIST_HEAD(, thread) threads;
static _Thread_local struct thread *own_state;
static _Atomic(thread_identifier *) identifier;

void threads_drop_hidden_set(struct thread *thread)
{
    library_lock();
    if (thread->hidden.use != HIDDEN_IDLE)
        handles_destroy_set(thread->hidden.handle);
    thread->hidden.use = HIDDEN_IDLE;
    library_unlock();
}

static void end_thread(void)
{
    struct thread *thread = own_state;
    if (!thread)
        return;
    library_lock();
    threads_drop_hidden_set(thread);
    LIST_REMOVE(thread, link);
    own_state = NULL;
    library_unlock();
    free(thread);
}

void threads_forget_destroyed_sets(void)
{
    for (struct thread *thread = LIST_FIRST(&threads); thread; thread = LIST_NEXT(thread, link)) {
        struct event_set *set;
        if (thread->hidden.use != HIDDEN_IDLE && !handles_find(thread->hidden.handle, &set))
            thread->hidden.use = HIDDEN_IDLE;
    }
}

/* Each state stays with its thread, which still points at it. */
static void forget_all(void)
{
    for (struct thread *thread = LIST_FIRST(&threads); thread; thread = LIST_NEXT(thread, link)) {
        thread->is_known = false;
        for (int slot = 0; slot < PAPI_NUM_TLS; slot++)
            thread->slots[slot] = NULL;
        thread->hidden.use = HIDDEN_IDLE;
    }
    identifier = NULL;
}

static void after_fork(bool in_child)
{
    if (!in_child)
        return;
    for (struct thread *thread = LIST_FIRST(&threads), *next; thread; thread = next) {
        next = LIST_NEXT(thread, link);
        if (thread == own_state)
            continue;
        threads_drop_hidden_set(thread);
        LIST_REMOVE(thread, link);
        free(thread);
    }
}

const struct life_part threads_life = {
    .after_fork = after_fork, .end_thread = end_thread, .shut_down = forget_all};

int threads_list(unsigned long *ids, void **data, int slot, int room)
{
    int count = 0;
    for (struct thread *thread = LIST_FIRST(&threads); thread; thread = LIST_NEXT(thread, link)) {
        if (!thread->is_known)
            continue;
        if (ids && count < room)
            ids[count] = thread->id;
        if (data && count < room)
            data[count] = thread->slots[slot];
        count++;
    }
    return count;
}

void threads_set_identifier(thread_identifier *identify)
{
    identifier = identify;
}

thread_identifier *threads_identifier(void)
{
    return identifier;
}

int threads_enter(struct thread **thread)
{
    struct thread *own = own_state;
    if (!own || !own->is_known) {
        thread_identifier *identify = identifier;
        const unsigned long id =
            identify ? CALL_PROGRAM(identify) : (unsigned long)syscall(SYS_gettid);
        const bool is_new = !own;
        TRY(life_watch_thread());
        if (is_new && !(own = own_state = calloc(1, sizeof *own)))
            return FAIL_NO_MEMORY();
        library_lock();
        if (is_new)
            LIST_INSERT_HEAD(&threads, own, link);
        own->id = id;
        own->is_known = true;
        library_unlock();
    }
    *thread = own;
    return PAPI_OK;
}

void threads_leave(void)
{
    end_thread();
    sources_release_idle();
}
