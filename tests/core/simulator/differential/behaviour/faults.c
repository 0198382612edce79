/* What a handler learns of each kind of fault, and what it may do about it. */
#include <pthread.h>
#include <setjmp.h>
#include <sys/syscall.h>

#include "cases.h"

typedef void snippet(const void *address);

/* Each snippet keeps its first stack pointer in %r8, for the handler to compare. */
#define SNIPPET(name, code)                                                                        \
    snippet name;                                                                                  \
    __asm__(".pushsection .text\n" #name ": mov %rsp, %r8; mov $77, %ecx; cmp $78, %ecx\n" code    \
            "\nret\n.popsection")

SNIPPET(load, "nop; mov (%rdi), %rax");
SNIPPET(store, "mov %rax, 8(%rdi)");
SNIPPET(update, "lock adc %rax, (%rdi)");
SNIPPET(aligned_load, "movaps (%rdi), %xmm0");
SNIPPET(pop_to_memory, "push %rax; pop (%rdi)");
SNIPPET(divide_by_zero, "xor %ecx, %ecx; cmp $1, %ecx; div %ecx");
SNIPPET(divide_overflow, "mov $0x80000000, %eax; cltd; mov $-1, %ecx; idiv %ecx");
SNIPPET(undefined, "ud2");
SNIPPET(invalid, ".byte 0x06");
SNIPPET(misplaced_lock, ".byte 0xf0; add %eax, %eax");
SNIPPET(too_long, ".fill 15, 1, 0x66; nop");
SNIPPET(privileged, "hlt");
SNIPPET(other_interrupt, "int $0x21");
SNIPPET(breakpoint, "int3");
SNIPPET(long_breakpoint, ".byte 0xcd, 3");
SNIPPET(call_through, "call *(%rdi)");
SNIPPET(jump_through, "jmp *(%rdi)");
SNIPPET(call_to, "call *%rdi");
SNIPPET(jump_to, "jmp *%rdi");
SNIPPET(return_to, "push %rdi; ret");
SNIPPET(return_on, "mov %rdi, %rsp; mov %rdi, %r8; ret $16");
SNIPPET(call_on, "lea 64(%rdi), %rsp; mov %rsp, %r8; call 1f; 1:");
SNIPPET(indirect_call_on, "lea 64(%rdi), %rsp; mov %rsp, %r8; call *%rdi");
SNIPPET(fill, "rep stosq");
SNIPPET(fill_backwards, "std; rep stosq");
SNIPPET(checked_load, "pushf; orl $0x40000, (%rsp); popf; jmp 1f; 1: mov (%rdi), %rax");
SNIPPET(store_to_code, "1: movb $0, 1b(%rip)");

static sigjmp_buf after_fault;
static siginfo_t seen;
static greg_t registers[NGREG];

static void remember(int signal, siginfo_t *info, void *context)
{
    /* The kernel leaves the alignment flag as it was. */
    __asm__ volatile("pushf; andl $~0x40000, (%rsp); popf");
    seen = *info;
    memcpy(registers, ((ucontext_t *)context)->uc_mcontext.gregs, sizeof registers);
    siglongjmp(after_fault, 1);
}

static void show_address(const char *label, uintptr_t address, snippet *code, const void *argument)
{
    if (address - (uintptr_t)code < 64)
        printf(" %s code+%lu,", label, address - (uintptr_t)code);
    else if (address - (uintptr_t)argument + PAGE < 2UL * PAGE)
        printf(" %s argument%+ld,", label, (long)(address - (uintptr_t)argument));
    else
        printf(" %s %#lx,", label, address);
}

static void provoke_named(const char *name, snippet *code, const void *argument)
{
    if (!sigsetjmp(after_fault, 1)) {
        code(argument);
        check(!"faulted");
    }
    enum { STATUS_AND_DIRECTION = 0xcd5, WRITE_OR_FETCH = 0x12 };
    printf("%s: signal %d, code %d,", name, seen.si_signo, seen.si_code);
    show_address("si_addr", (uintptr_t)seen.si_addr, code, argument);
    show_address("rip", registers[REG_RIP], code, argument);
    show_address("rdi", registers[REG_RDI], code, argument);
    printf(" rsp %+lld, rcx %lld, flags %llx, trap %lld, error %llx\n",
           registers[REG_RSP] - registers[REG_R8], registers[REG_RCX],
           registers[REG_EFL] & STATUS_AND_DIRECTION, registers[REG_TRAPNO],
           registers[REG_ERR] & WRITE_OR_FETCH);
}
#define provoke(code, argument) provoke_named(#code " " #argument, code, argument)

/* Returns a page that cannot be touched, between two writable ones. */
static char *prepare(void)
{
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    use_alternate_stack();
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        handle(signals[i], remember, SA_ONSTACK);
    char *page = (char *)map_pages(3, PROT_READ | PROT_WRITE) + PAGE;
    check(!mprotect(page, PAGE, PROT_NONE));
    return page;
}

static const void *const not_canonical = (void *)0x1234567812345678;

CASE(data_faults)
{
    const char *forbidden = prepare();
    const char *read_only = map_pages(1, PROT_READ);
    const char *beyond_file = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, memfd_create("", 0), 0);
    provoke(load, (void *)PAGE);
    provoke(load, forbidden);
    provoke(load, forbidden - 3);
    provoke(load, not_canonical);
    provoke(load, beyond_file);
    provoke(store, read_only);
    provoke(update, read_only);
    provoke(pop_to_memory, read_only);
    provoke(aligned_load, read_only + 1);
    provoke(store_to_code, forbidden);
    provoke(fill, forbidden - 80);
    provoke(fill_backwards, forbidden + PAGE + 80);
}

CASE(instruction_faults)
{
    const char *unused = prepare();
    provoke(divide_by_zero, unused);
    provoke(divide_overflow, unused);
    provoke(undefined, unused);
    provoke(invalid, unused);
    provoke(misplaced_lock, unused);
    provoke(too_long, unused);
    provoke(privileged, unused);
    provoke(other_interrupt, unused);
    provoke(breakpoint, unused);
    provoke(long_breakpoint, unused);
}

UNDISTURBED_CASE(branch_faults)
{
    const char *forbidden = prepare();
    provoke(call_through, forbidden);
    provoke(jump_through, forbidden);
    provoke(return_on, forbidden);
    provoke(call_on, forbidden);
    provoke(indirect_call_on, forbidden);
}

CASE(jumps_to_what_is_not_executable)
{
    static char data[] = "\xc3";
    const char on_stack[] = "\xc3";
    const char *forbidden = prepare();
    provoke(call_to, NULL);
    provoke(call_to, forbidden);
    provoke(call_to, data);
    provoke(jump_to, on_stack);
    provoke(return_to, data);
}

/* The branch itself faults, unlike one to an address that is merely not mapped. */
CASE(jumps_to_what_is_not_canonical)
{
    prepare();
    provoke(jump_to, not_canonical);
    provoke(return_to, not_canonical);
}

CASE(code_that_leaves_its_page)
{
    char *end = prepare();
    check(!mprotect(end - PAGE, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC));
    /* lea 1(%rcx), %ecx; and the start of mov $..., %eax */
    const unsigned char code[] = {0x8d, 0x49, 0x01, 0xb8, 0x01};
    memcpy(end - 5, code, 5);
    provoke(jump_to, end - 5);
    memcpy(end - 3, code, 3);
    provoke(jump_to, end - 3);
    check(!mprotect(end, PAGE, PROT_READ));
    provoke(jump_to, end - 3);
}

/* A JVM sets this flag for a moment, in generated code, to tell that the CPU is no 386. */
UNDISTURBED_CASE(alignment_flag)
{
    /* pushf; pushf; orl $0x40000, (%rsp); popf; jmp 1f; 1: pushf; pop %rax; popf; ret */
    static const char probe[] = "\x9c\x9c\x81\x0c\x24\0\0\x04\0\x9d\xeb\0\x9c\x58\x9d\xc3";
    char *code = map_pages(1, PROT_READ | PROT_WRITE | PROT_EXEC);
    memcpy(code + 1, probe, sizeof probe);
    show(((long (*)(void))(code + 1))() & 0x40000);
    prepare();
    provoke(checked_load, code + 1);
}

static int faults;

static void allow_page(int signal, siginfo_t *info, void *context)
{
    faults++;
    mprotect((void *)((uintptr_t)info->si_addr & -(uintptr_t)PAGE), PAGE, PROT_READ | PROT_WRITE);
}

/* As a handler of crashes does, to pass a fault on. */
CASE(fault_queued_again)
{
    handle(SIGSEGV, remember, 0);
    siginfo_t fault = {.si_signo = SIGSEGV, .si_code = SEGV_MAPERR};
    if (!sigsetjmp(after_fault, 1))
        syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), SIGSEGV, &fault);
    show(seen.si_code);
}

CASE(resumed_copy)
{
    enum { PAGES = 8, SIZE = PAGES * PAGE };
    char *source = map_pages(PAGES, PROT_READ | PROT_WRITE);
    char *const copy = map_pages(PAGES, PROT_NONE);
    for (int i = 0; i < SIZE; i++)
        source[i] = (char)(i % 251);
    handle(SIGSEGV, allow_page, 0);
    char *to = copy;
    const char *from = source;
    size_t left = SIZE;
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(left) : : "memory");
    check(!left && !memcmp(copy, source, SIZE));
    show(faults);
}

CASE(resumed_gather)
{
    skip_unless_cpu_has("avx2");
    int *table = map_pages(8, PROT_READ | PROT_WRITE);
    int indices[8], gathered[8];
    for (int i = 0; i < 8; i++) {
        indices[i] = i * PAGE / (int)sizeof *table;
        table[indices[i]] = 100 + i;
    }
    check(!mprotect(table, 8UL * PAGE, PROT_NONE));
    handle(SIGSEGV, allow_page, 0);
    __asm__ volatile("vmovdqu %1, %%ymm1; vpcmpeqd %%ymm2, %%ymm2, %%ymm2\n"
                     "vpgatherdd %%ymm2, (%2, %%ymm1, 4), %%ymm0; vmovdqu %%ymm0, %0; vzeroupper"
                     : "=m"(gathered)
                     : "m"(indices), "r"(table)
                     : "xmm0", "xmm1", "xmm2", "memory");
    for (int i = 0; i < 8; i++)
        show(gathered[i]);
    show(faults);
}

static void edit_context(int signal, siginfo_t *info, void *context)
{
    enum { CARRY = 1, UD2_LENGTH = 2 };
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    machine->gregs[REG_RIP] += UD2_LENGTH;
    machine->gregs[REG_RAX] += 1;
    machine->gregs[REG_RCX] += 2;
    machine->gregs[REG_R15] += 3;
    machine->gregs[REG_EFL] |= CARRY;
    machine->fpregs->_xmm[3].element[0] += 4;
    __asm__ volatile("pcmpeqd %%xmm4, %%xmm4" : : : "xmm4");
}

CASE(handler_changes_registers)
{
    handle(SIGILL, edit_context, 0);
    for (long round = 1; round <= 3; round++) {
        long rax = round, rcx = 10 * round, r15, xmm3, xmm4;
        bool carry;
        __asm__ volatile("mov %%rax, %%r15; movq %%rcx, %%xmm3; movq %%rcx, %%xmm4; clc; ud2\n"
                         "setc %2; mov %%r15, %3; movq %%xmm3, %4; movq %%xmm4, %5"
                         : "+a"(rax), "+c"(rcx), "=r"(carry), "=r"(r15), "=r"(xmm3), "=r"(xmm4)
                         :
                         : "r15", "xmm3", "xmm4");
        check(carry && rax == round + 1);
        printf("%ld %ld %ld %ld\n", rcx, r15, xmm3, xmm4);
    }
}

static volatile long endless = 1;

static long recurse(long depth)
{
    volatile char frame[200];
    frame[0] = 1;
    return endless ? recurse(depth + 1) + frame[0] : depth;
}

static void *exhaust_stack(void *unused)
{
    use_alternate_stack();
    for (int round = 0; round < 2; round++) {
        if (!sigsetjmp(after_fault, 1))
            recurse(0);
        show(llabs((greg_t)seen.si_addr - registers[REG_RSP]) < PAGE);
    }
    return NULL;
}

static void exhaust_only_stack(void)
{
    handle(SIGSEGV, remember, 0);
    recurse(0);
}

UNDISTURBED_CASE(stack_overflow)
{
    pthread_t thread;
    show_end_of(exhaust_only_stack);
    handle(SIGSEGV, remember, SA_ONSTACK);
    exhaust_stack(NULL);
    check(!pthread_create(&thread, NULL, exhaust_stack, NULL) && !pthread_join(thread, NULL));
}

static void fault_now(void)
{
    load(NULL);
}

static void fault_while_blocked(void)
{
    const sigset_t set = set_of(SIGSEGV);
    handle(SIGSEGV, remember, 0);
    sigprocmask(SIG_BLOCK, &set, NULL);
    load(NULL);
}

static void jump_while_blocked(void)
{
    const sigset_t set = set_of(SIGSEGV);
    handle(SIGSEGV, remember, 0);
    sigprocmask(SIG_BLOCK, &set, NULL);
    jump_to(NULL);
}

static void fault_while_ignored(void)
{
    signal(SIGILL, SIG_IGN);
    raise(SIGILL);
    puts("a sent signal is ignored");
    undefined(NULL);
}

static void fault_again(int signal, siginfo_t *info, void *context)
{
    puts("in the handler");
    load(NULL);
}

static void fault_in_handler(void)
{
    handle(SIGSEGV, fault_again, 0);
    load(NULL);
}

static void trap_now(void)
{
    breakpoint(NULL);
}

CASE(fatal_faults)
{
    show_end_of(fault_now);
    show_end_of(fault_while_blocked);
    show_end_of(jump_while_blocked);
    show_end_of(fault_while_ignored);
    show_end_of(fault_in_handler);
    show_end_of(trap_now);
    show_end_of(abort);
}
