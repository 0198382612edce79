#include "simulator/process/system_calls.h"

#include <asm/prctl.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>

#include "simulator/counts/profile.h"
#include "simulator/counts/records.h"
#include "simulator/process/catching.h"
#include "simulator/process/clone.h"
#include "simulator/process/exec.h"
#include "simulator/process/frames.h"
#include "simulator/process/gate.h"
#include "simulator/process/mappings.h"
#include "simulator/process/own_path.h"
#include "simulator/support/guest.h"

static int64_t control_segments(struct context *context, const uint64_t arguments[6])
{
    /* The kernel would take no address beyond the user's half. */
    const uint64_t end_of_addresses = (UINT64_C(1) << 47) - PAGE_BYTES;
    if (arguments[0] == ARCH_SET_GS && arguments[1] >= end_of_addresses)
        return -EPERM;
    if (arguments[0] == ARCH_SET_GS) {
        context->gs_base = arguments[1];
        return 0;
    }
    if (arguments[0] == ARCH_GET_GS)
        return guest_write(arguments[1], &context->gs_base, sizeof context->gs_base) ? 0 : -EFAULT;
    /* Translated returns would not match a shadow stack, so it seems that the kernel has none. */
    enum { FIRST_FOR_SHADOW_STACKS = 0x5001, LAST_FOR_SHADOW_STACKS = 0x5005 };
    if (arguments[0] >= FIRST_FOR_SHADOW_STACKS && arguments[0] <= LAST_FOR_SHADOW_STACKS)
        return -EINVAL;
    const int64_t result = kernel_call(SYS_arch_prctl, arguments);
    if (arguments[0] == ARCH_SET_FS && result == 0)
        context->thread_pointer = arguments[1];
    return result;
}

/* The address of the mask that the call waits with, or 0. */
static uint64_t mask_of_wait(int64_t number, const uint64_t arguments[6])
{
    uint64_t address = 0;
    switch (number) {
    case SYS_rt_sigsuspend:
        return arguments[0];
    case SYS_ppoll:
        return arguments[3];
    case SYS_epoll_pwait:
    case SYS_epoll_pwait2:
        return arguments[4];
    case SYS_pselect6:
    case SYS_io_pgetevents:
        guest_read(&address, arguments[5], sizeof address);
        return address;
    default:
        return 0;
    }
}

static int64_t pass_on(struct thread *thread, int64_t number, const uint64_t arguments[6])
{
    const int64_t result = gate_system_call((uint64_t)number, arguments);
    if (result == -EINTR && thread->context.has_signal)
        guest_read(&thread->held.mask_on_arrival, mask_of_wait(number, arguments),
                   sizeof(uint64_t));
    return own_path_concerns(number) ? own_path_correct(number, arguments, result) : result;
}

static int64_t make_call(struct thread *thread, int64_t number, const uint64_t arguments[6])
{
    enum { SET_SYSCALL_USER_DISPATCH = 59 };
    uint64_t mask;
    switch (number) {
    case SYS_mmap:
    case SYS_munmap:
    case SYS_mprotect:
    case SYS_pkey_mprotect:
    case SYS_mremap:
    case SYS_madvise:
    case SYS_shmat:
    case SYS_shmdt:
        return mappings_change(number, arguments);
    case SYS_rt_sigaction:
        return actions_change(&thread->process->actions, arguments);
    case SYS_sigaltstack:
        return signal_stack_change(thread, arguments[0], arguments[1]);
    case SYS_rt_sigreturn:
        if (shut_out_signals(thread, &mask))
            frame_pop(thread);
        return RESTART_CALL;
    case SYS_fork:
    case SYS_vfork:
    case SYS_clone:
    case SYS_clone3:
        return clone_thread(thread, number, arguments);
    case SYS_exit:
    case SYS_exit_group:
        return exit_thread(thread, number, arguments[0]);
    case SYS_execve:
        return exec_program(
            thread, KERNEL_WORDS(AT_FDCWD, arguments[0], arguments[1], arguments[2], 0, 0, 0));
    case SYS_execveat:
        return exec_program(thread, arguments);
    case SYS_readlink:
    case SYS_readlinkat:
        return own_path_read_link(number, arguments);
    case SYS_arch_prctl:
        return control_segments(&thread->context, arguments);
    case SYS_rseq:
        /* The kernel would not recognise a restartable sequence at its translated address. */
        return -ENOSYS;
    case SYS_unshare:
    case SYS_setns:
        if (number == SYS_setns || (arguments[0] & CLONE_NEWPID))
            locks_span_namespaces();
        return pass_on(thread, number, arguments);
    case SYS_prctl:
        /* That would divert the engine's own calls. */
        return arguments[0] == SET_SYSCALL_USER_DISPATCH ? -EINVAL
                                                         : pass_on(thread, number, arguments);
    default:
        /* The calls of the x32 interface would escape the cases above. */
        return number & __X32_SYSCALL_BIT ? -ENOSYS : pass_on(thread, number, arguments);
    }
}

void run_system_call(struct thread *thread, unsigned length, uint32_t site)
{
    struct context *context = &thread->context;
    uint64_t *registers = context->registers;
    const uint64_t arguments[6] = {registers[RDI], registers[RSI], registers[RDX],
                                   registers[R10], registers[R8],  registers[R9]};
    const uint64_t is_counted = context->mode == MODE_PROGRAM;
    const uint64_t rcx = registers[RCX];
    const uint64_t r11 = registers[R11];

    /* The call may block or end the thread, and others read its counts meanwhile. */
    records_run(context, &thread->core);
    context->counters[SIM_INSTRUCTIONS] += is_counted;
    profile_count(context, site, CELL_CORRECTION, 1);
    context->pc += length;
    registers[RCX] = context->pc;
    registers[R11] = context->flags;
    const int64_t result = make_call(thread, (int32_t)registers[RAX], arguments);
    if (result != RESTART_CALL || !context->has_signal) {
        registers[RAX] = (uint64_t)result;
        return;
    }
    context->counters[SIM_INSTRUCTIONS] -= is_counted;
    profile_count(context, site, CELL_CORRECTION, UINT64_MAX);
    context->pc -= length;
    registers[RCX] = rcx;
    registers[R11] = r11;
}
