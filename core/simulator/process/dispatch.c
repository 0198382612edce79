/* What the engine does each time a thread leaves translated code. */
#include <asm/vsyscall.h>

#include "simulator/counts/records.h"
#include "simulator/decoding/instruction.h"
#include "simulator/process/catching.h"
#include "simulator/process/gate.h"
#include "simulator/process/requests.h"
#include "simulator/process/system_calls.h"
#include "simulator/support/host.h"
#include "simulator/translation/recovery.h"

/* The gate calls it. */
void dispatch(struct context *context);

static _Noreturn void refuse_instruction(uint64_t address, enum refusal refusal)
{
    static const char *const causes[] = {
        [REFUSAL_UNKNOWN] =
            ("is unknown to the simulator's decoder. Build the program for an older "
             "CPU, or Papillon with a newer Zydis"),
        [REFUSAL_SEGMENT] =
            "loads the register %gs, or uses it in a form that the simulator cannot translate",
        [REFUSAL_FAR] = "is a far branch, and the simulator runs 64-bit code only",
        [REFUSAL_32_BIT_CALL] =
            "makes a 32-bit system call, and the simulator runs 64-bit code only"};
    refuse("the program's instruction at %#lx %s.", address, causes[refusal]);
}

static void poll(struct thread *thread)
{
    records_run(&thread->context, &thread->core);
    if (thread->context.alarm_budget < 0)
        return;
    lock_take(&accounts_lock);
    alarms_check(&thread->account->alarms, &thread->context);
    lock_give(&accounts_lock);
}

/* Old static programs call these, and the kernel lets nobody read their code. */
static void redirect_fixed_call(struct context *context)
{
    enum { SPACING = 1024 };
    const uint64_t offset = context->pc - VSYSCALL_ADDR;
    if (offset % SPACING == 0 && offset / SPACING < FIXED_CALLS)
        context->pc = (uint64_t)gate_fixed_calls[offset / SPACING];
}

void dispatch(struct context *context)
{
    struct thread *thread = thread_of(context);
    const struct exit exit = cache_leave(&thread->cache_user, context);
    switch (exit.reason) {
    case EXIT_POLL:
        poll(thread);
        break;
    case EXIT_CHANGED:
        lock_take(&cache_lock);
        cache_discard((struct range){exit.pc, exit.pc + 1});
        lock_give(&cache_lock);
        break;
    case EXIT_SYSTEM_CALL:
        run_system_call(thread, exit.detail);
        break;
    case EXIT_REQUEST:
        serve_request(thread);
        break;
    case EXIT_REPEATED:
        records_repeat(context, &thread->core, exit.detail, context->registers[RCX],
                       context->flags);
        break;
    case EXIT_REFUSED:
        refuse_instruction(exit.pc, exit.detail);
    default:
        break;
    }

    redirect_fixed_call(context);
    uint64_t fault;
    if (context->has_signal || cache_enter(&thread->cache_user, context, &fault))
        return;
    /* The CPU does not even branch to an address that is not canonical. */
    if (exit.reason == EXIT_LOOKUP && !is_canonical(context->pc))
        recover_before_branch(context, thread->cache_user.branch);
    catch_fetch_fault(thread, fault);
}
