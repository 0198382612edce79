/* Instructions, branches, loads and stores, above all those that are easy to miscount. */
#include "answers/expectation.h"

/* name, body, instructions, taken, not taken, unconditional, loads, stores */
#define FORMS(X)                                                                                   \
    X(empty, "", 0, 0, 0, 0, 0, 0)                                                                 \
    X(load, "mov (%rsi), %rax", 1, 0, 0, 0, 1, 0)                                                  \
    X(dead_load, "mov (%rsi), %rax; xor %eax, %eax", 2, 0, 0, 0, 1, 0)                             \
    X(dead_pop, "push %rax; pop %rax; xor %eax, %eax", 3, 0, 0, 0, 1, 1)                           \
    X(folded_load, "xor %eax, %eax; and (%rsi), %eax", 2, 0, 0, 0, 1, 0)                           \
    X(store, "mov %rax, (%rsi)", 1, 0, 0, 0, 0, 1)                                                 \
    X(update, "addq $1, (%rsi)", 1, 0, 0, 0, 1, 1)                                                 \
    X(folded_update, "andl $0, (%rsi)", 1, 0, 0, 0, 1, 1)                                          \
    X(locked_update, "lock xadd %rax, (%rsi)", 1, 0, 0, 0, 1, 1)                                   \
    X(no_access, "lea 8(%rsi), %rax; nopl (%rsi); prefetcht0 (%rsi)", 3, 0, 0, 0, 0, 0)            \
    X(bit_tests, "bt %rax, %rdx; bts %rax, %rdx", 2, 0, 0, 0, 0, 0)                                \
    X(wide_operand, "vfmadd231pd (%rsi), %ymm1, %ymm0", 1, 0, 0, 0, 1, 0)                          \
    X(aligned_moves, "movaps (%rsi), %xmm0; vmovaps %ymm0, 32(%rsi)", 2, 0, 0, 0, 1, 1)            \
    X(masked_store, "vpcmpeqd %ymm1, %ymm1, %ymm1; vmaskmovps %ymm0, %ymm1, (%rsi)", 2, 0, 0, 0,   \
      0, 1)                                                                                        \
    X(byte_masked_store, "xchg %rdi, %rsi; maskmovdqu %xmm1, %xmm0; xchg %rdi, %rsi", 3, 0, 0, 0,  \
      0, 1)                                                                                        \
    X(gather,                                                                                      \
      "vpcmpeqd %ymm1, %ymm1, %ymm1; vpxor %xmm2, %xmm2, %xmm2; vgatherdpd %ymm1, (%rsi, %xmm2), " \
      "%ymm0",                                                                                     \
      3, 0, 0, 0, 1, 0)                                                                            \
    X(streaming_store, "movnti %rax, (%rsi)", 1, 0, 0, 0, 0, 1)                                    \
    X(extended, "fldt (%rsi); fstpt 16(%rsi)", 2, 0, 0, 0, 1, 1)                                   \
    X(string,                                                                                      \
      "mov %rdi, %r8; mov %rsi, %rdi; mov $9, %ecx; xor %eax, %eax; rep stosb; mov %r8, %rdi", 6,  \
      0, 0, 0, 0, 9)                                                                               \
    X(empty_string, "xor %ecx, %ecx; rep movsb", 2, 0, 0, 0, 0, 0)                                 \
    X(system_call, "mov $39, %eax; syscall", 2, 0, 0, 0, 0, 0)                                     \
    X(calls, "call 1f; jmp 2f; 1: ret; 2:", 3, 0, 0, 3, 1, 1)                                      \
    X(indirect_jump, "lea 1f(%rip), %rax; jmp *%rax; nop; 1:", 2, 0, 0, 1, 0, 0)                   \
    X(jumps, "test %rdi, %rdi; jnz 1f; nop; 1: jns 2f; nop; 2:", 3, 2, 0, 0, 0, 0)                 \
    X(falls_through, "test %rdi, %rdi; jz 1f; js 1f; nop; 1:", 4, 0, 2, 0, 0, 0)                   \
    X(constant_conditions, "xor %eax, %eax; jnz 1f; jz 1f; nop; 1:", 3, 1, 1, 0, 0, 0)             \
    X(short_circuit, "test %rdi, %rdi; jnz 1f; cmp $5, %rax; jne 1f; nop; 1:", 2, 1, 0, 0, 0, 0)   \
    X(inner_loop, "mov $7, %ecx; 1: dec %ecx; jnz 1b", 15, 6, 1, 0, 0, 0)                          \
    X(loop_on_itself, "mov $5, %ecx; 1: loop 1b", 6, 4, 1, 0, 0, 0)

#define ZERO_INDICES "vpxor %xmm2, %xmm2, %xmm2;"
#define AVX512_FORMS(X)                                                                            \
    X(wide_moves, "vmovupd (%rsi), %zmm0; vmovupd %zmm0, 64(%rsi)", 2, 0, 0, 0, 1, 1)              \
    X(masked_move, SET_MASK(5) "vmovupd %zmm0, (%rsi){%k1}", 3, 0, 0, 0, 0, 1)                     \
    X(compress, SET_MASK(5) "vcompresspd %zmm0, (%rsi){%k1}", 3, 0, 0, 0, 0, 1)                    \
    X(wide_gather, SET_MASK(0xff) ZERO_INDICES "vgatherdpd (%rsi, %ymm2), %zmm0{%k1}", 4, 0, 0, 0, \
      1, 0)                                                                                        \
    X(scatter, SET_MASK(0xff) ZERO_INDICES "vscatterdpd %zmm0, (%rsi, %ymm2){%k1}", 4, 0, 0, 0, 0, \
      1)                                                                                           \
    X(branch_on_mask, SET_MASK(1) "kortestw %k1, %k1; jnz 1f; nop; 1:", 4, 1, 0, 0, 0, 0)

#define DEFINE(name, body, ...) KERNEL(form_##name, body);
FORMS(DEFINE)
AVX512_FORMS(DEFINE)

struct form {
    const char *name;
    kernel *run;
    long long instructions, taken, not_taken, unconditional, loads, stores;
};

#define ROW(name, body, ...) {#name, form_##name, __VA_ARGS__},
static const struct form forms[] = {FORMS(ROW)};
static const struct form avx512_forms[] = {AVX512_FORMS(ROW)};

static void expect_instructions(const struct form *form)
{
    expect(form->instructions + 2, "PAPI_TOT_INS");
    expect(form->instructions + 2, "sim::INSTRUCTIONS");
    expect(form->instructions + 2, "instructions");
}

static void expect_branches(const struct form *form)
{
    const long long taken = form->taken + 1;
    const long long all = taken + form->not_taken + form->unconditional;
    expect(taken, "PAPI_BR_TKN");
    expect(taken, "sim::BRANCHES:TAKEN");
    expect(form->not_taken, "PAPI_BR_NTK");
    expect(form->not_taken, "sim::BRANCHES:NOT_TAKEN");
    expect(form->unconditional, "PAPI_BR_UCN");
    expect(form->unconditional, "sim::BRANCHES:UNCONDITIONAL");
    expect(taken + form->not_taken, "PAPI_BR_CN");
    expect(all, "PAPI_BR_INS");
    expect(all, "sim::BRANCHES");
    expect(all, "branches");
}

static void expect_loads_and_stores(const struct form *form)
{
    expect(form->loads, "PAPI_LD_INS");
    expect(form->loads, "sim::LOADS");
    expect(form->stores, "PAPI_SR_INS");
    expect(form->stores, "sim::STORES");
    expect(form->loads + form->stores, "PAPI_LST_INS");
}

static void check_forms(const struct form *list, size_t count)
{
    void (*const layers[])(const struct form *) = {expect_instructions, expect_branches,
                                                   expect_loads_and_stores};
    for (size_t depth = 1; depth <= COUNT_OF(layers); depth++) {
        for (size_t i = 0; i < count; i++) {
            for (size_t layer = 0; layer < depth; layer++)
                layers[layer](&list[i]);
            check_kernel(list[i].name, list[i].run);
        }
    }
}

struct transfer {
    const char *name;
    kernel *run;
    long long read, written;
};

#define TRANSFER(name, read, written)                                                              \
    {                                                                                              \
#name, form_##name, read, written                                                          \
    }

static void check_bytes(const struct transfer *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        expect(list[i].read, "sim::BYTES:READ");
        expect(list[i].written, "sim::BYTES:WRITE");
        expect(list[i].read + list[i].written, "sim::BYTES");
        check_kernel(list[i].name, list[i].run);
    }
}

void instructions_of_every_form(void **state)
{
    check_forms(forms, COUNT_OF(forms));
    static const struct transfer transfers[] = {
        TRANSFER(no_access, 0, 0),       TRANSFER(load, 8, 0),    TRANSFER(folded_update, 4, 4),
        TRANSFER(aligned_moves, 16, 32), TRANSFER(gather, 32, 0), TRANSFER(streaming_store, 0, 8),
        TRANSFER(extended, 10, 10),      TRANSFER(string, 0, 9),  TRANSFER(calls, 8, 8)};
    check_bytes(transfers, COUNT_OF(transfers));
}

void instructions_of_avx512(void **state)
{
    skip_because(cpu_lacks(AVX512));
    check_forms(avx512_forms, COUNT_OF(avx512_forms));
    static const struct transfer transfers[] = {
        TRANSFER(wide_moves, 64, 64), TRANSFER(masked_move, 0, 16), TRANSFER(compress, 0, 16),
        TRANSFER(scatter, 0, 64)};
    check_bytes(transfers, COUNT_OF(transfers));
}
