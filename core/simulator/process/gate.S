/* gate.h describes these. */
#include <sys/syscall.h>

#include "simulator/support/offsets.h"

#define AVX_STATE 4

/* An interrupt flag, and neither the direction flag nor the check of alignment. */
#define PLAIN_FLAGS 0x202

.macro symbol name
    .globl \name
    .hidden \name
\name:
.endm

/* Applies a macro to each register but %rsp, and to its place in the context. */
.macro for_registers action
    .set place, CONTEXT_REGISTERS
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    .ifnc \name, rsp
    \action %\name, %gs:place
    .endif
    .set place, place + 8
    .endr
.endm

.macro save register, place
    mov \register, \place
.endm

.macro restore register, place
    mov \place, \register
.endm

/* From a number in %rdi and an array in %rsi. */
.macro load_system_call
    mov %rdi, %rax
    mov 40(%rsi), %r9
    mov 32(%rsi), %r8
    mov 24(%rsi), %r10
    mov 16(%rsi), %rdx
    mov (%rsi), %rdi
    mov 8(%rsi), %rsi
.endm

    .text
    .p2align 6
symbol gate_enter
    mov %rsp, %gs:CONTEXT_REGISTERS + 32
    mov %gs:CONTEXT_STACK, %rsp
    for_registers save
    pushfq
    popq %gs:CONTEXT_FLAGS
    pushq $PLAIN_FLAGS
    popfq
    mov gate_saved_state(%rip), %eax
    xor %edx, %edx
    test %eax, %eax
    jz 1f
    xsave64 %gs:CONTEXT_VECTORS
    test $AVX_STATE, %eax
    jz gate_start
    vzeroupper
    jmp gate_start
1:  fxsave64 %gs:CONTEXT_VECTORS

symbol gate_start
    mov %gs:CONTEXT_STACK, %rsp
    mov %gs:CONTEXT_SELF, %rdi
    call dispatch
    mov gate_saved_state(%rip), %eax
    xor %edx, %edx
    test %eax, %eax
    jz 1f
    xrstor64 %gs:CONTEXT_VECTORS
    jmp gate_leaving
1:  fxrstor64 %gs:CONTEXT_VECTORS

symbol gate_leaving
    mov %gs:CONTEXT_STACK, %rsp
    cmpl $0, %gs:CONTEXT_HAS_SIGNAL
    je 1f
    lea breakpoint(%rip), %rax
    mov %rax, %gs:CONTEXT_RESUME
1:  pushq %gs:CONTEXT_FLAGS
    popfq
    for_registers restore
    mov %gs:CONTEXT_REGISTERS + 32, %rsp
    jmp *%gs:CONTEXT_RESUME
symbol gate_left
breakpoint:
    int3
symbol gate_after_breakpoint
    ud2

symbol gate_handler
    pushq $PLAIN_FLAGS
    popfq
    jmp catch_signal

symbol gate_system_call
    load_system_call
symbol gate_calling
    cmpl $0, %gs:CONTEXT_HAS_SIGNAL
    jne gate_call_diverted
    syscall
symbol gate_called
    ret
symbol gate_call_diverted
    mov $RESTART_CALL, %rax
    ret

symbol gate_clone
    push %rbx
    mov %rdx, %rbx
    load_system_call
    syscall
    test %rax, %rax
    jz 1f
    pop %rbx
    ret
1:  mov %rbx, %rdi
    call thread_begin
    jmp gate_start

symbol gate_exit
    mov $SYS_exit, %eax
    movb $1, (%rsi)
    syscall

symbol gate_load
    mov %rdi, %rsp
symbol gate_return_from_handler
    mov $SYS_rt_sigreturn, %eax
    syscall

    .p2align 4
symbol gate_vsyscalls
    .irp number, SYS_gettimeofday, SYS_time, SYS_getcpu
    mov $\number, %eax
    syscall
    ret
    .endr

    .section .note.GNU-stack, "", @progbits
