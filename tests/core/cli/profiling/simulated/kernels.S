/* Loops whose counts follow from their arguments. The test finds each instruction by its label. */
#define LABEL(name) .globl name; name:

    .text

/* (rounds, numbers). The engine unrolls it. */
LABEL(short_loop)
    movsd (%rsi), %xmm0
LABEL(short_add)
    addsd %xmm0, %xmm0
LABEL(short_store)
    movsd %xmm0, 8(%rsi)
    dec %rdi
LABEL(short_branch)
    jnz short_loop
LABEL(short_return)
    ret

/* (rounds). It leaves its trace in two rounds of three. */
LABEL(uneven_loop)
    xor %eax, %eax
1:  inc %eax
    cmp $3, %eax
LABEL(uneven_branch)
    jne 2f
    xor %eax, %eax
LABEL(uneven_multiply)
    mulps %xmm0, %xmm0
    fld1
LABEL(uneven_root)
    fsqrt
    fstp %st
2:  dec %rdi
    jnz 1b
    ret

/* (to, from, words) */
LABEL(copy_words)
    mov %rdx, %rcx
LABEL(copy_string)
    rep movsq
    ret

/* (rounds, numbers), on three lanes of eight. */
LABEL(masked_loop)
    mov $0x31, %eax
    kmovw %eax, %k1
LABEL(masked_multiply)
    vfmadd231pd (%rsi), %zmm1, %zmm0{%k1}
    dec %rdi
    jnz masked_multiply
    vzeroupper
    ret

/* (rounds, a bad address). The handler skips the load. */
LABEL(faulting_loop)
    inc %rax
LABEL(faulting_load)
    mov (%rsi), %rax
LABEL(faulting_rest)
    dec %rdi
    jnz faulting_loop
    ret

LABEL(ask_parent)
    mov $110, %eax
LABEL(system_call)
    syscall
    ret

/* (lines, read, written, streamed) */
LABEL(sweep)
    xor %eax, %eax
LABEL(sweep_load)
    mov (%rsi,%rax), %r8
LABEL(sweep_store)
    mov %r8, (%rdx,%rax)
LABEL(sweep_stream)
    movnti %r8, (%rcx,%rax)
LABEL(sweep_hit)
    mov 8(%rsi,%rax), %r8d
    add $64, %rax
    dec %rdi
    jnz sweep_load
    ret

/* (rounds). The first branch follows a bit of a linear congruential generator. */
LABEL(toss_coins)
    movabs $6364136223846793005, %rdx
    xor %eax, %eax
1:  imul %rdx, %rax
    inc %rax
    test %rax, %rax
LABEL(toss_branch)
    js 2f
    nop
2:  dec %rdi
LABEL(toss_again)
    jnz 1b
    ret

    .section .note.GNU-stack, "", @progbits
