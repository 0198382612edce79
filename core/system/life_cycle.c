#include "system/life_cycle.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "system/error.h"
#include "system/lock.h"
#include "system/single_thread.h"

/*
 * The C library calls the destructors of a thread's keys in up to four rounds. We clean up at our
 * third call, so that the program's destructors still count. The fourth would never come in a
 * thread whose first call was from one of those.
 */
enum { CLEANING_ROUND = PTHREAD_DESTRUCTOR_ITERATIONS - 1 };

static const struct life_part *const *parts;
static size_t part_count;
static bool sees_exit;
static unsigned generation;
static bool forks_among_threads;
static bool loader_may_be_locked;
static pthread_key_t exit_key;
static bool has_exit_key;

static _Thread_local struct {
    pid_t forking_process; /* nonzero while this thread holds every lock for a fork */
    int exit_rounds;
    bool is_watched;
    bool ignores_forks;
} own;

static void step_out_of_fork(void);

void life_ignore_forks(bool ignores)
{
    own.ignores_forks = ignores;
}

static void prepare_fork(void)
{
    if (own.ignores_forks)
        return;
    library_lock();
    for (size_t i = 0; i < part_count; i++)
        if (parts[i]->before_fork)
            parts[i]->before_fork();
    own.forking_process = getpid();
    forks_among_threads = !*single_thread_flag();
    interruptions_before_next_block(step_out_of_fork);
}

static void finish_fork(bool in_child)
{
    interruptions_after_next_allow(NULL);
    if (!own.forking_process)
        return;
    interruptions_before_next_block(NULL);
    own.forking_process = 0;
    if (in_child)
        generation++;
    loader_may_be_locked |= in_child && forks_among_threads;
    for (size_t i = part_count; i-- > 0;)
        if (parts[i]->after_fork)
            parts[i]->after_fork(in_child);
    library_unlock();
}

/*
 * Fork handlers that were registered before ours run between ours, and may call us. In the child,
 * the fork is then finished early. In the parent it may be yet to come, so the locks are only lent.
 */
static void step_out_of_fork(void)
{
    const bool in_child = getpid() != own.forking_process;
    finish_fork(in_child);
    if (!in_child)
        interruptions_after_next_allow(prepare_fork);
}

static void finish_fork_in_parent(void)
{
    finish_fork(false);
}

static void finish_fork_in_child(void)
{
    finish_fork(true);
}

bool life_is_inside_fork(void)
{
    return own.forking_process;
}

bool life_loader_may_be_locked(void)
{
    return loader_may_be_locked;
}

unsigned life_generation(void)
{
    if (own.forking_process && getpid() != own.forking_process)
        finish_fork(true);
    return generation;
}

static int is_program(struct dl_phdr_info *object, size_t size, void *answer)
{
    (void)size;
    *(bool *)answer = (uintptr_t)object->dlpi_phdr == getauxval(AT_PHDR);
    return 1;
}

int life_begin(const struct life_part *const *all_parts, size_t count)
{
    /* In a namespace of dlmopen, the C library is not the one whose exit the program calls. */
    dl_iterate_phdr(is_program, &sees_exit);
    /* An allocator must register its own fork handlers first: we allocate while we hold locks. */
    void *volatile block = malloc(1);
    free(block);
    parts = all_parts;
    part_count = count;
    return pthread_atfork(prepare_fork, finish_fork_in_parent, finish_fork_in_child) == 0
               ? PAPI_OK
               : PAPI_ENOMEM;
}

void life_shut_down(void)
{
    for (size_t i = 0; i < part_count; i++)
        if (parts[i]->shut_down)
            parts[i]->shut_down();
}

static void on_thread_exit(void *value)
{
    for (size_t i = 0; own.exit_rounds == 0 && i < part_count; i++)
        if (parts[i]->begin_thread_exit)
            parts[i]->begin_thread_exit();
    if (++own.exit_rounds < CLEANING_ROUND) {
        pthread_setspecific(exit_key, value);
        return;
    }
    for (size_t i = 0; i < part_count; i++)
        if (parts[i]->end_thread)
            parts[i]->end_thread();
    own.is_watched = false;
}

int life_watch_thread(void)
{
    if (own.is_watched)
        return PAPI_OK;
    library_lock();
    has_exit_key = has_exit_key || pthread_key_create(&exit_key, on_thread_exit) == 0;
    const bool can_watch = has_exit_key;
    library_unlock();
    if (!can_watch)
        return FAIL(PAPI_ESYS, "The process has no thread-specific key left. Delete one first.");
    if (pthread_setspecific(exit_key, &own) != 0)
        return FAIL_NO_MEMORY();
    own.is_watched = true;
    return PAPI_OK;
}

bool life_thread_is_exiting(void)
{
    return own.exit_rounds > 0;
}

bool life_thread_has_ended(void)
{
    return own.exit_rounds >= CLEANING_ROUND;
}

static void end_process(int exit_status)
{
    for (size_t i = 0; i < part_count; i++)
        if (parts[i]->end_process)
            parts[i]->end_process(exit_status);
}

/* The parent process sees only the low byte. */
static void on_process_exit(int status, void *unused)
{
    (void)unused;
    end_process(status & 0xff);
}

/*
 * Destructors are themselves run by an exit handler, so one that is registered now follows them
 * all. No copy of the library is unloaded before the process exits.
 */
__attribute__((destructor(101))) static void on_unloading(void)
{
    if (!sees_exit || on_exit(on_process_exit, NULL) != 0)
        end_process(UNKNOWN_STATUS);
}
