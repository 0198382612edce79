#include "system/stack.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "system/life_cycle.h"
#include "system/lock.h"

/* The deepest work takes about 16 KiB. */
enum { ROOM = 64 * 1024, DEEP_ROOM = 1024 * 1024 };

struct spare {
    int (*work)(void *context);
    void *context;
    int result;
    ucontext_t caller;
    ucontext_t callee;
};

/* The library's lock guards the first, and the flag the second. */
static struct spare for_calls, for_handlers, for_drivers;
static atomic_flag is_used_by_handler = ATOMIC_FLAG_INIT;

static _Thread_local struct extent {
    uintptr_t bottom;
    uintptr_t top;
} own_stack;

static bool holds(struct extent extent, uintptr_t address)
{
    return address > extent.bottom && address < extent.top;
}

/* For this one, pthread_getattr_np would read a file. The program's name lies at its top. */
static struct extent first_stack(void)
{
    /* Without a limit, other mappings may begin anywhere below. */
    enum { USUAL_SIZE = 8 << 20 };
    struct rlimit limit = {USUAL_SIZE, USUAL_SIZE};
    getrlimit(RLIMIT_STACK, &limit);
    const uintptr_t top = getauxval(AT_EXECFN);
    return (struct extent){top - (limit.rlim_cur < USUAL_SIZE ? limit.rlim_cur : USUAL_SIZE), top};
}

/* A forked child's first thread may have been any of its parent's. */
static struct extent find_own_stack(uintptr_t here)
{
    struct extent extent = first_stack();
    pthread_attr_t attributes;
    if (holds(extent, here) || (life_generation() == 0 && syscall(SYS_gettid) == getpid()) ||
        pthread_getattr_np(pthread_self(), &attributes) != 0)
        return extent;
    void *bottom;
    size_t size;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return (struct extent){(uintptr_t)bottom, (uintptr_t)bottom + size};
}

/* A coroutine's stack lies elsewhere, and nothing tells its size. */
static bool own_stack_has_room(size_t room)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (!own_stack.top)
        own_stack = find_own_stack(here);
    return holds(own_stack, here) && holds(own_stack, here - room);
}

static void work_for_call(void)
{
    for_calls.result = for_calls.work(for_calls.context);
}

static void work_for_handler(void)
{
    for_handlers.result = for_handlers.work(for_handlers.context);
}

static void work_for_driver(void)
{
    for_drivers.result = for_drivers.work(for_drivers.context);
}

/* Only the pages that get used take memory. */
static stack_t stack_of(const struct spare *spare)
{
    static _Alignas(16) char of_calls[ROOM], of_handlers[ROOM], of_drivers[DEEP_ROOM];
    if (spare == &for_drivers)
        return (stack_t){.ss_sp = of_drivers, .ss_size = DEEP_ROOM};
    return (stack_t){.ss_sp = spare == &for_calls ? of_calls : of_handlers, .ss_size = ROOM};
}

static int run_on(struct spare *spare, void (*enter)(void), int (*work)(void *context),
                  void *context)
{
    if (getcontext(&spare->callee) != 0)
        return work(context);
    spare->work = work;
    spare->context = context;
    spare->callee.uc_stack = stack_of(spare);
    spare->callee.uc_link = &spare->caller;
    makecontext(&spare->callee, enter, 0);
    return swapcontext(&spare->caller, &spare->callee) == 0 ? spare->result : work(context);
}

int stack_run_with_room(int (*work)(void *context), void *context)
{
    static bool is_nested;
    library_lock();
    const bool was_nested = is_nested;
    is_nested = true;
    const int result = was_nested || own_stack_has_room(ROOM)
                           ? work(context)
                           : run_on(&for_calls, work_for_call, work, context);
    is_nested = was_nested;
    library_unlock();
    return result;
}

int stack_run_deep(int (*work)(void *context), void *context)
{
    return own_stack_has_room(DEEP_ROOM) ? work(context)
                                         : run_on(&for_drivers, work_for_driver, work, context);
}

int stack_run_in_handler(int (*work)(void *context), void *context)
{
    stack_t alternate;
    if (sigaltstack(NULL, &alternate) != 0 || !(alternate.ss_flags & SS_ONSTACK) ||
        atomic_flag_test_and_set(&is_used_by_handler))
        return work(context);
    const int result = run_on(&for_handlers, work_for_handler, work, context);
    atomic_flag_clear(&is_used_by_handler);
    return result;
}
