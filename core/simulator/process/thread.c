#include "simulator/process/thread.h"

#include <asm/prctl.h>
#include <string.h>

#include "simulator/counts/membership.h"
#include "simulator/counts/profile.h"
#include "simulator/models/machine.h"
#include "simulator/process/gate.h"
#include "simulator/support/host.h"

static struct thread *_Atomic threads;

static struct thread *allocate(void)
{
    for (struct thread *thread = threads; thread; thread = thread->next)
        if (thread->is_free && atomic_exchange(&thread->is_free, false))
            return thread;

    const size_t sheet_size = profile_is_on() ? PART_BYTES : 0;
    char *memory = memory_reserve(sheet_size + sizeof(struct thread));
    if (!memory) {
        complain_of_memory();
        return NULL;
    }
    struct thread *thread = (void *)(memory + sheet_size);
    thread->context.self = &thread->context;
    thread->context.stack = thread->stack + sizeof thread->stack;
    thread->context.gate = gate_enter;
    cache_add_user(&thread->cache_user);
    thread->next = threads;
    while (!atomic_compare_exchange_weak(&threads, &thread->next, thread))
        continue;
    return thread;
}

static bool give_sheet(struct thread *thread)
{
    if (!profile_is_on())
        return true;
    lock_take(&cache_lock);
    const bool has_sheet = profile_give_sheet(&thread->context);
    lock_give(&cache_lock);
    return has_sheet;
}

struct thread *thread_create(void)
{
    struct thread *thread = allocate();
    if (!thread)
        return NULL;
    if (!give_sheet(thread) || !membership_take_page(&thread->ledger_page)) {
        thread->is_free = true;
        return NULL;
    }
    struct context *context = &thread->context;
    context->has_signal = false;
    context->exit = 0;
    context->mode = MODE_PROGRAM;
    context->record_offset = -RECORD_BYTES;
    context->alarm_budget = 0;
    thread->process = &thread->own_process;
    thread->signal_stack = (stack_t){.ss_flags = SS_DISABLE};
    thread->postponed = 0;
    return thread;
}

static void open_account(struct thread *thread)
{
    membership_use_page(thread->ledger_page, &thread->context);
    lock_take(&accounts_lock);
    thread->account = account_open(&thread->process->account, thread->context.counters);
    lock_give(&accounts_lock);
}

void thread_begin(struct context *context)
{
    struct thread *thread = thread_of(context);
    const stack_t stack = handler_stack_of(thread);
    if (is_error(KERNEL(arch_prctl, ARCH_SET_GS, context)) || is_error(KERNEL(sigaltstack, &stack)))
        refuse("the kernel denies the simulator the register %%gs, or a stack for signals.");
    open_account(thread);
    if (thread->process == &thread->own_process)
        actions_keep_trap();
    KERNEL(rt_sigprocmask, SIG_SETMASK, &thread->first_mask, 0, sizeof thread->first_mask);
}

void thread_release_scratch(struct thread *thread)
{
    memory_release(thread->scratch, thread->scratch_size);
    thread->scratch = NULL;
}

void thread_end(struct thread *thread)
{
    lock_take(&accounts_lock);
    if (thread->account)
        account_close(thread->account);
    thread->account = NULL;
    lock_give(&accounts_lock);
    if (thread->core)
        core_destroy(thread->core);
    thread->core = NULL;
    thread->cache_user.is_inside = false;
    thread_release_scratch(thread);
}

void thread_become_only_one(struct thread *thread, uint32_t ledger_page)
{
    /* What else the others have may be half made, so it is left where it is. */
    for (struct thread *other = threads; other; other = other->next) {
        if (other == thread)
            continue;
        other->core = NULL;
        other->scratch = NULL;
        thread_end(other);
        other->is_free = true;
    }
    lock_take(&accounts_lock);
    account_close(thread->account);
    lock_give(&accounts_lock);
    if (thread->process != &thread->own_process)
        thread->own_process.actions = thread->process->actions;
    thread->process = &thread->own_process;
    process_account_begin(&thread->process->account);
    thread->ledger_page = ledger_page;
    thread->is_awaited = thread->is_guest = false;
    open_account(thread);
    actions_keep_trap();
}
