/* What the engine does each time a thread leaves translated code. */
#include <asm/vsyscall.h>

#include "simulator/counts/records.h"
#include "simulator/decoding/instruction.h"
#include "simulator/process/catching.h"
#include "simulator/process/gate.h"
#include "simulator/process/requests.h"
#include "simulator/process/system_calls.h"
#include "simulator/support/guest.h"
#include "simulator/support/host.h"
#include "simulator/translation/recovery.h"

/* The gate calls it. */
void dispatch(struct context *context);

static _Noreturn void refuse_instruction(uint64_t address, enum refusal refusal)
{
    static const char *const causes[] = {
        [REFUSAL_UNKNOWN] = "is unknown to the simulator's decoder. Build it for an older CPU",
        [REFUSAL_SEGMENT] =
            "loads the register %gs, or uses it in a form that the simulator cannot translate",
        [REFUSAL_FAR] = "is a far branch, and the simulator runs 64-bit code only",
        [REFUSAL_32_BIT_CALL] =
            "makes a 32-bit system call, and the simulator runs 64-bit code only"};
    refuse("the program's instruction at %#lx %s.", address, causes[refusal]);
}

static void return_from_interrupt(struct context *context)
{
    enum { CODE_OF_64_BITS = 0x33 };
    struct {
        uint64_t pc, code_segment, flags, stack_pointer, stack_segment;
    } frame;
    if (!guest_read(&frame, context->registers[RSP], sizeof frame))
        refuse("the program's iretq at %#lx has no stack to return from.", context->pc);
    if ((uint16_t)frame.code_segment != CODE_OF_64_BITS)
        refuse_instruction(context->pc, REFUSAL_FAR);
    context->pc = frame.pc;
    context->flags = frame.flags;
    context->registers[RSP] = frame.stack_pointer;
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
static void redirect_vsyscall(struct context *context)
{
    enum { SPACING = 1024 };
    const uint64_t offset = context->pc - VSYSCALL_ADDR;
    if (offset % SPACING == 0 && offset / SPACING < VSYSCALLS)
        context->pc = (uint64_t)gate_vsyscalls[offset / SPACING];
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
        run_system_call(thread, exit.detail, exit.call_site);
        break;
    case EXIT_INTERRUPT_RETURN:
        return_from_interrupt(context);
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

    redirect_vsyscall(context);
    uint64_t fault;
    if (context->has_signal || cache_enter(&thread->cache_user, context, &fault))
        return;
    /* The CPU does not even branch to an address that is not canonical. */
    if (exit.reason == EXIT_LOOKUP && !is_canonical(context->pc))
        recover_before_branch(context, thread->cache_user.branch);
    catch_fetch_fault(thread, fault);
}
