#include "simulator/process/frames.h"

#include <errno.h>
#include <string.h>

#include "simulator/process/gate.h"
#include "simulator/support/guest.h"

/* The C library's ucontext_t begins like this, and goes on. */
struct kernel_state {
    uint64_t flags;
    uint64_t link;
    stack_t stack;
    mcontext_t machine;
    uint64_t mask;
};

struct frame {
    uint64_t return_address;
    struct kernel_state state;
    siginfo_t info;
};

/* Words of the machine's state that the kernel neither writes nor reads. */
enum { SAVED_MODE, SAVED_LIBRARY_FRAME };

#define DISARMS_ITSELF INT32_MIN /* SS_AUTODISARM */
enum { RED_ZONE = 128, SMALLEST_SIGNAL_STACK = 2048 };

static bool contains(const stack_t *stack, uint64_t pointer)
{
    return pointer > (uint64_t)stack->ss_sp && pointer - (uint64_t)stack->ss_sp <= stack->ss_size;
}

static bool is_in_use(const stack_t *stack, uint64_t pointer)
{
    return !(stack->ss_flags & DISARMS_ITSELF) && contains(stack, pointer);
}

static int64_t set_signal_stack(struct thread *thread, stack_t wanted, uint64_t pointer)
{
    const int mode = wanted.ss_flags & ~DISARMS_ITSELF;
    if (is_in_use(&thread->signal_stack, pointer))
        return -EPERM;
    if (mode != 0 && mode != SS_ONSTACK && mode != SS_DISABLE)
        return -EINVAL;
    if (mode != SS_DISABLE && wanted.ss_size < SMALLEST_SIGNAL_STACK)
        return -ENOMEM;
    thread->signal_stack = mode == SS_DISABLE ? (stack_t){.ss_flags = wanted.ss_flags} : wanted;
    return 0;
}

int64_t signal_stack_change(struct thread *thread, uint64_t wanted, uint64_t before)
{
    const uint64_t pointer = thread->context.registers[RSP];
    stack_t shown;
    memset(&shown, 0, sizeof shown);
    shown.ss_sp = thread->signal_stack.ss_sp;
    shown.ss_size = thread->signal_stack.ss_size;
    shown.ss_flags = (thread->signal_stack.ss_flags & DISARMS_ITSELF) |
                     (shown.ss_size ? 0 : SS_DISABLE) |
                     (is_in_use(&thread->signal_stack, pointer) ? SS_ONSTACK : 0);
    stack_t stack;
    int64_t result = 0;
    if (wanted)
        result = guest_read(&stack, wanted, sizeof stack) ? set_signal_stack(thread, stack, pointer)
                                                          : -EFAULT;
    if (result == 0 && before && !guest_write(before, &shown, sizeof shown))
        return -EFAULT;
    return result;
}

static size_t size_of_vectors(const struct _libc_fpstate *vectors)
{
    struct _fpx_sw_bytes notes;
    memcpy(&notes, (const char *)(vectors + 1) - sizeof notes, sizeof notes);
    return notes.magic1 == FP_XSTATE_MAGIC1 ? notes.extended_size : sizeof *vectors;
}

/* Returns the frame's address, or 0 if there is no room for it. */
static uint64_t write_frame(const struct thread *thread, const ucontext_t *state,
                            const struct action *action)
{
    enum { VECTOR_ALIGNMENT = 64, STACK_ALIGNMENT = 16 };
    const stack_t *stack = &thread->signal_stack;
    const uint64_t pointer = (uint64_t)state->uc_mcontext.gregs[REG_RSP];
    const bool enters_stack =
        (action->flags & SA_ONSTACK) && stack->ss_size && !is_in_use(stack, pointer - RED_ZONE);
    const uint64_t top =
        enters_stack ? (uint64_t)stack->ss_sp + stack->ss_size : pointer - RED_ZONE;
    const size_t vector_size = size_of_vectors(state->uc_mcontext.fpregs);
    const uint64_t vectors = round_down(top - vector_size, VECTOR_ALIGNMENT);
    const uint64_t address =
        round_down(vectors - sizeof(struct frame), STACK_ALIGNMENT) - sizeof(uint64_t);
    if ((enters_stack || is_in_use(stack, pointer)) && !contains(stack, address))
        return 0;

    const struct held_signal *held = &thread->held;
    struct frame frame = {.return_address = action->restorer,
                          .state = {.flags = state->uc_flags,
                                    .stack = *stack,
                                    .machine = state->uc_mcontext,
                                    .mask = held->mask},
                          .info = held->info};
    mcontext_t *machine = &frame.state.machine;
    machine->gregs[REG_RIP] = (greg_t)thread->context.pc;
    machine->gregs[REG_ERR] = (greg_t)held->error;
    machine->gregs[REG_TRAPNO] = (greg_t)held->trap;
    machine->gregs[REG_CR2] = (greg_t)held->fault_address;
    machine->gregs[REG_OLDMASK] = (greg_t)held->mask;
    machine->fpregs = pointer_to(vectors);
    machine->__reserved1[SAVED_MODE] = thread->context.mode;
    machine->__reserved1[SAVED_LIBRARY_FRAME] = thread->context.library_frame;
    return guest_write(vectors, state->uc_mcontext.fpregs, vector_size) &&
                   guest_write(address, &frame, sizeof frame)
               ? address
               : 0;
}

/* As the kernel does, this gives a handler of SIGSEGV on another stack its chance. */
static struct action replace_by_overflow(struct thread *thread)
{
    struct held_signal *held = &thread->held;
    if (held->info.si_signo == SIGSEGV || (held->mask_on_arrival & signal_bit(SIGSEGV)))
        die_of(SIGSEGV);
    held->info = (siginfo_t){.si_signo = SIGSEGV, .si_code = SI_KERNEL};
    const struct action action = actions_take(&thread->process->actions, SIGSEGV);
    if (action.handler <= ACTION_IGNORE)
        die_of(SIGSEGV);
    return action;
}

void frame_push(struct thread *thread, ucontext_t *state, struct action action)
{
    uint64_t frame;
    while (!(frame = write_frame(thread, state, &action)))
        action = replace_by_overflow(thread);
    if (thread->signal_stack.ss_flags & DISARMS_ITSELF)
        thread->signal_stack = (stack_t){.ss_flags = SS_DISABLE};

    const int signal = thread->held.info.si_signo;
    greg_t *saved = state->uc_mcontext.gregs;
    saved[REG_RSP] = (greg_t)frame;
    saved[REG_RDI] = signal;
    saved[REG_RSI] = saved[REG_RSP] + (greg_t)offsetof(struct frame, info);
    saved[REG_RDX] = saved[REG_RSP] + (greg_t)offsetof(struct frame, state);
    saved[REG_RAX] = 0;
    saved[REG_EFL] &= ~(greg_t)(FLAG_DIRECTION | FLAG_RESUME);
    /* Without a vector state to load, the kernel gives the initial one. */
    state->uc_mcontext.fpregs = NULL;
    state->uc_sigmask.__val[0] = thread->held.mask_on_arrival | action.mask |
                                 (action.flags & SA_NODEFER ? 0 : signal_bit(signal));
    thread->context.pc = action.handler;
    thread->context.mode = MODE_PROGRAM;
}

void frame_pop(struct thread *thread)
{
    struct context *context = &thread->context;
    struct kernel_state state;
    if (!guest_read(&state, context->registers[RSP], sizeof state))
        die_of(SIGSEGV);
    greg_t *saved = state.machine.gregs;
    set_signal_stack(thread, state.stack, context->registers[RSP]);
    context->pc = (uint64_t)saved[REG_RIP];
    context->mode =
        state.machine.__reserved1[SAVED_MODE] == MODE_LIBRARY ? MODE_LIBRARY : MODE_PROGRAM;
    context->library_frame = state.machine.__reserved1[SAVED_LIBRARY_FRAME];
    context->exit = 0;
    saved[REG_RIP] = (greg_t)gate_enter;
    state.stack = handler_stack_of(thread);
    gate_load(&state);
}
