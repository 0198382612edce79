#include "simulator/process/clone.h"

#include <errno.h>
#include <sched.h>
#include <string.h>

#include "simulator/counts/membership.h"
#include "simulator/counts/profile.h"
#include "simulator/models/machine.h"
#include "simulator/process/catching.h"
#include "simulator/process/gate.h"
#include "simulator/support/guest.h"

/* Older systems lack these. */
struct clone3_arguments {
    uint64_t flags, pidfd, child_tid, parent_tid, exit_signal, stack, stack_size, tls;
};
#ifndef CLONE_CLEAR_SIGHAND
#define CLONE_CLEAR_SIGHAND (UINT64_C(1) << 32)
#endif

/* Any of the four calls, as clone or clone3. */
struct call {
    int64_t number;
    uint64_t arguments[6];
    union {
        struct clone3_arguments named;
        uint8_t bytes[256];
    } extended;
    uint64_t flags;
    uint64_t stack_pointer; /* or 0 for the parent's */
    uint64_t thread_pointer;
};

static int64_t read_call(struct call *call, int64_t number, const uint64_t arguments[6])
{
    *call = (struct call){.number = number == SYS_clone3 ? SYS_clone3 : SYS_clone};
    if (number == SYS_fork || number == SYS_vfork)
        call->arguments[0] = SIGCHLD | (number == SYS_vfork ? CLONE_VM | CLONE_VFORK : 0);
    else
        memcpy(call->arguments, arguments, sizeof call->arguments);
    if (number != SYS_clone3) {
        call->flags = (uint32_t)call->arguments[0];
        call->stack_pointer = call->arguments[1];
        call->thread_pointer = call->arguments[4];
        return 0;
    }

    const struct clone3_arguments *named = &call->extended.named;
    if (arguments[1] > sizeof call->extended)
        return -E2BIG;
    if (!guest_read(&call->extended, arguments[0], arguments[1]))
        return -EFAULT;
    if (!named->stack != !named->stack_size)
        return -EINVAL;
    call->arguments[0] = (uint64_t)named;
    call->flags = named->flags;
    call->stack_pointer = named->stack + named->stack_size;
    call->thread_pointer = named->tls;
    return 0;
}

static void give_stack(struct call *call, uint8_t *stack, size_t size)
{
    call->extended.named.stack = (uint64_t)stack;
    call->extended.named.stack_size = size;
    if (call->number == SYS_clone)
        call->arguments[1] = (uint64_t)stack + size;
}

static void apply_to_child(const struct call *call, struct thread *child)
{
    child->context.registers[RAX] = 0;
    if (call->stack_pointer)
        child->context.registers[RSP] = call->stack_pointer;
    if (call->flags & CLONE_SETTLS)
        child->context.thread_pointer = call->thread_pointer;
    if (call->flags & CLONE_CLEAR_SIGHAND) {
        struct action *actions = child->process->actions.of;
        for (int signal = 1; signal <= LAST_SIGNAL; signal++)
            actions[signal] = (struct action){.handler = actions[signal].handler == ACTION_IGNORE
                                                             ? ACTION_IGNORE
                                                             : ACTION_DEFAULT};
    }
}

static int64_t fork_process(struct thread *thread, struct call *call)
{
    uint32_t page;
    if (!membership_take_page(&page))
        return -EAGAIN;
    give_stack(call, NULL, 0);
    struct lock *const locks[] = {&cache_lock, &accounts_lock, &actions_lock};
    enum { LOCKS = sizeof locks / sizeof(struct lock *) };
    for (size_t i = 0; i < LOCKS; i++)
        lock_take(locks[i]);
    int64_t result = -EAGAIN;
    struct profile_fork profile;
    if (profile_prepare_fork(&profile)) {
        machine_lock();
        result = kernel_call(call->number, call->arguments);
        machine_unlock();
        profile_finish_fork(&profile, &thread->context, result == 0);
    }
    for (size_t i = 0; i < LOCKS; i++)
        lock_give(locks[i]);

    if (is_error(result))
        membership_give_page(page);
    if (result == 0) {
        thread_become_only_one(thread, page);
        apply_to_child(call, thread);
    }
    return result;
}

static void inherit(struct thread *child, const struct thread *parent, uint64_t flags)
{
    const struct context *from = &parent->context;
    struct context *to = &child->context;
    memcpy(to->registers, from->registers, sizeof to->registers);
    memcpy(to->vectors, from->vectors, sizeof to->vectors);
    to->flags = from->flags;
    to->pc = from->pc;
    to->thread_pointer = from->thread_pointer;
    to->gs_base = from->gs_base;
    if (flags & CLONE_VFORK) {
        to->mode = from->mode;
        to->library_frame = from->library_frame;
        child->signal_stack = parent->signal_stack;
    }
    if (flags & CLONE_SIGHAND) {
        child->process = parent->process;
        return;
    }
    process_account_begin(&child->process->account);
    lock_take(&actions_lock);
    child->process->actions = parent->process->actions;
    lock_give(&actions_lock);
}

static int64_t start_thread(const struct thread *thread, struct call *call, uint64_t mask)
{
    if (call->flags & CLONE_NEWPID)
        locks_span_namespaces();
    struct thread *child = thread_create();
    if (!child)
        return -EAGAIN;
    inherit(child, thread, call->flags);
    apply_to_child(call, child);
    child->first_mask = mask;
    child->is_awaited = call->flags & CLONE_VFORK;
    child->is_guest = thread->is_guest || !(call->flags & CLONE_THREAD);
    const bool is_guest = child->is_guest;
    if (!is_guest)
        profile_note_threads(1);
    else if (!child->is_awaited)
        profile_note_sharer();
    give_stack(call, child->stack, sizeof child->stack);
    const int64_t result = gate_clone((uint64_t)call->number, call->arguments, &child->context);
    if (is_error(result))
        membership_give_page(child->ledger_page);
    if (is_error(result) && !is_guest)
        profile_note_threads(-1);
    if (is_error(result) || (call->flags & CLONE_VFORK)) {
        thread_end(child);
        child->is_free = true;
    }
    return result;
}

int64_t clone_thread(struct thread *thread, int64_t number, const uint64_t arguments[6])
{
    struct call call;
    int64_t result = read_call(&call, number, arguments);
    uint64_t mask;
    if (result != 0)
        return result;
    if (!shut_out_signals(thread, &mask))
        return RESTART_CALL;
    result =
        call.flags & CLONE_VM ? start_thread(thread, &call, mask) : fork_process(thread, &call);
    set_signal_mask(mask);
    return result;
}

int64_t exit_thread(struct thread *thread, int64_t number, uint64_t status)
{
    uint64_t mask;
    if (!shut_out_signals(thread, &mask))
        return RESTART_CALL;
    if (!thread->is_guest && number == SYS_exit)
        profile_note_end_of_thread();
    else if (!thread->is_guest)
        profile_note_end(true);
    const bool ends_alone = number == SYS_exit && !thread->is_awaited;
    if (ends_alone)
        thread_end(thread);
    membership_give_page(thread->ledger_page);
    /* The other threads still need the process's state, which its first thread has. */
    if (ends_alone && thread->process != &thread->own_process)
        gate_exit(status, &thread->is_free);
    return kernel_call(number, (const uint64_t[6]){status});
}
