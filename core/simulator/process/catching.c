#include "simulator/process/catching.h"

#include <sys/mman.h>

#include "simulator/process/frames.h"
#include "simulator/process/gate.h"
#include "simulator/support/guest.h"
#include "simulator/support/host.h"
#include "simulator/translation/code_map.h"
#include "simulator/translation/recovery.h"
#include "simulator/translation/store.h"

/* The kernel kills a thread that faults with the signal blocked. */
static uint64_t mask_while_holding(void)
{
    return ~(signal_bit(SIGSEGV) | signal_bit(SIGBUS) | signal_bit(SIGILL) | signal_bit(SIGFPE) |
             signal_bit(SIGTRAP) | signal_bit(SIGSYS));
}

/* Whether the instruction at the interrupted address raised it, and has not been carried out. */
static bool is_fault(const siginfo_t *info)
{
    const int signal = info->si_signo;
    return info->si_code > 0 && (signal == SIGSEGV || signal == SIGILL || signal == SIGFPE ||
                                 (signal == SIGBUS && info->si_code != BUS_MCEERR_AO));
}

static void hold(struct thread *thread, const siginfo_t *info, const ucontext_t *state)
{
    const greg_t *saved = state->uc_mcontext.gregs;
    const uint64_t mask = state->uc_sigmask.__val[0];
    thread->held = (struct held_signal){.info = *info,
                                        .mask = mask,
                                        .mask_on_arrival = mask,
                                        .error = (uint64_t)saved[REG_ERR],
                                        .trap = (uint64_t)saved[REG_TRAPNO],
                                        .fault_address = (uint64_t)saved[REG_CR2]};
    thread->context.has_signal = true;
}

static void send_again(const siginfo_t *info)
{
    KERNEL(rt_tgsigqueueinfo, KERNEL(getpid, 0), KERNEL(gettid, 0), info->si_signo, info);
}

/* The state has the program's registers, and the context its pc. Afterwards it leads to the gate.
 */
static void deliver(struct thread *thread, ucontext_t *state)
{
    const siginfo_t *info = &thread->held.info;
    const struct action action = actions_take(&thread->process->actions, info->si_signo);
    const bool is_forced = is_fault(info) || (info->si_signo == SIGTRAP && info->si_code > 0);
    if (action.handler > ACTION_IGNORE) {
        frame_push(thread, state, action);
    } else if (is_forced || (action.handler == ACTION_DEFAULT && info->si_signo == SIGTRAP)) {
        die_of(info->si_signo);
    } else {
        /* Another thread has just taken the handler away. */
        if (action.handler == ACTION_DEFAULT)
            send_again(info);
        state->uc_sigmask.__val[0] = thread->held.mask;
    }
    for (; thread->postponed; thread->postponed &= thread->postponed - 1)
        send_again(&thread->postponed_info[__builtin_ctzll(thread->postponed) + 1]);
    thread->context.has_signal = false;
    thread->context.exit = 0;
    state->uc_mcontext.gregs[REG_RIP] = (greg_t)gate_enter;
}

static bool recover_state(struct thread *thread, ucontext_t *state, bool has_faulted)
{
    static const int places[REGISTERS] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                          REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                          REG_R12, REG_R13, REG_R14, REG_R15};
    greg_t *saved = state->uc_mcontext.gregs;
    uint64_t registers[REGISTERS];
    for (int reg = 0; reg < REGISTERS; reg++)
        registers[reg] = (uint64_t)saved[places[reg]];
    if (!recover(&thread->context, &thread->core, (uint64_t)saved[REG_RIP], has_faulted, registers,
                 (uint64_t)saved[REG_EFL]))
        return false;
    for (int reg = 0; reg < REGISTERS; reg++)
        saved[places[reg]] = (greg_t)registers[reg];
    return true;
}

static bool is_within(const char *address, const char *begin, const char *end)
{
    return (uint64_t)address - (uint64_t)begin < (uint64_t)end - (uint64_t)begin;
}

void catch_signal(int signal, siginfo_t *info, void *untyped_state)
{
    struct context *context;
    __asm__("mov %%gs:%c1, %0" : "=r"(context) : "i"(CONTEXT_SELF));
    struct thread *thread = thread_of(context);
    ucontext_t *state = untyped_state;
    greg_t *saved = state->uc_mcontext.gregs;
    const char *address = pointer_to((uint64_t)saved[REG_RIP]);
    /* A handler may queue its fault again. The engine's own would come a second time. */
    const bool has_faulted =
        is_fault(info) && (store_contains((uint64_t)address) || context->has_signal);
    const bool is_step = signal == SIGTRAP && info->si_code == TRAP_TRACE;
    const bool is_at_breakpoint = address == gate_after_breakpoint;

    /* A fault while another signal is held happens again after that one's handler. */
    if (!context->has_signal) {
        if (is_step)
            refuse("the program sets the trap flag to single-step itself, which the simulator "
                   "cannot follow.");
        hold(thread, info, state);
    } else if (!has_faulted && !is_step && !(is_at_breakpoint && signal == SIGTRAP)) {
        thread->postponed |= signal_bit(signal);
        thread->postponed_info[signal] = *info;
    }
    saved[REG_EFL] &= ~(greg_t)FLAG_TRAP;

    if (is_at_breakpoint || recover_state(thread, state, has_faulted)) {
        void **named = &thread->held.info.si_addr;
        if (thread->held.info.si_code > 0 &&
            (store_contains((uint64_t)*named) || *named == gate_called) &&
            !(mask_while_holding() & signal_bit(thread->held.info.si_signo)))
            *named = pointer_to(context->pc);
        deliver(thread, state);
        return;
    }
    if (has_faulted)
        die_of(signal);
    state->uc_sigmask.__val[0] = mask_while_holding();
    if (store_contains((uint64_t)address))
        saved[REG_EFL] |= FLAG_TRAP;
    else if (is_within(address, gate_leaving, gate_left))
        saved[REG_RIP] = (greg_t)gate_leaving;
    else if (is_within(address, gate_calling, gate_called))
        saved[REG_RIP] = (greg_t)gate_call_diverted;
}

bool shut_out_signals(const struct thread *thread, uint64_t *mask)
{
    *mask = block_all_signals();
    if (!thread->context.has_signal)
        return true;
    set_signal_mask(*mask);
    return false;
}

static struct held_signal fault_of_fetch(uint64_t address)
{
    enum { GENERAL_PROTECTION = 13, PAGE_FAULT = 14, IS_PRESENT = 1, BY_USER = 4, BY_FETCH = 16 };
    if (!is_canonical(address))
        return (struct held_signal){.info = {.si_signo = SIGSEGV, .si_code = SI_KERNEL},
                                    .trap = GENERAL_PROTECTION};
    uint8_t is_resident = 0;
    const bool is_mapped =
        !is_error(KERNEL(mincore, round_down(address, PAGE_BYTES), PAGE_BYTES, &is_resident));
    struct held_signal fault = {
        .info = {.si_signo = SIGSEGV, .si_code = is_mapped ? SEGV_ACCERR : SEGV_MAPERR},
        .error = BY_USER | BY_FETCH | (is_resident & IS_PRESENT),
        .trap = PAGE_FAULT,
        .fault_address = address};
    lock_take(&cache_lock);
    if (is_mapped && ranges_overlap(&code_map.executable, (struct range){address, address + 1}) &&
        !guest_is_readable(address))
        fault.info = (siginfo_t){.si_signo = SIGBUS, .si_code = BUS_ADRERR};
    lock_give(&cache_lock);
    fault.info.si_addr = pointer_to(address);
    return fault;
}

void catch_fetch_fault(struct thread *thread, uint64_t address)
{
    uint64_t mask;
    if (!shut_out_signals(thread, &mask))
        return;
    thread->held = fault_of_fetch(address);
    const int signal = thread->held.info.si_signo;
    if (mask & signal_bit(signal))
        die_of(signal);
    thread->held.mask = thread->held.mask_on_arrival = mask;
    thread->context.has_signal = true;
    set_signal_mask(mask_while_holding());
}
