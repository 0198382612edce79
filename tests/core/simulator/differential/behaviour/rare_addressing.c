/* Addresses that few programs use: those relative to %gs, and the kernel's fixed ones. */
#include <asm/prctl.h>
#include <asm/vsyscall.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <time.h>

#include "cases.h"

static long table[8] = {10, 11, 12, 13, 14, 15, 16, 17};

static long answer(void)
{
    return 42;
}

static void *load_first(void *unused)
{
    long loaded;
    __asm__ volatile("mov %%gs:0, %0" : "=r"(loaded) : : "memory");
    show(loaded);
    return NULL;
}

CASE(operands_through_gs)
{
    check(!syscall(SYS_arch_prctl, ARCH_SET_GS, table));
    long *base = NULL;
    check(!syscall(SYS_arch_prctl, ARCH_GET_GS, &base));
    show(base - table);

    /* The short addresses leave out the upper halves of their registers. */
    register long index __asm__("r11") = (1L << 32) + 2;
    long sum;
    __asm__ volatile("mov %%gs:8(, %k1, 8), %0; mov $1, %k1; add %%gs:(, %1, 8), %0\n"
                     "addq $100, %%gs:32; movups %%gs:0, %%xmm0; movups %%xmm0, %%gs:40\n"
                     "sub $128, %%rsp; push %%gs:8; pop %%gs:56; add $128, %%rsp"
                     : "=&r"(sum), "+r"(index)
                     :
                     : "xmm0", "memory");
    show(sum);
    for (size_t i = 0; i < COUNT_OF(table); i++)
        show(table[i]);

    table[1] = (long)answer;
    __asm__ volatile("sub $128, %%rsp; call *%%gs:8; add $128, %%rsp"
                     : "=a"(sum)
                     :
                     : "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "memory");
    show(sum);

    pthread_t thread;
    check(!pthread_create(&thread, NULL, load_first, NULL) && !pthread_join(thread, NULL));
}

static void move_gs(int signal, siginfo_t *info, void *context)
{
    show((long)info->si_addr);
    show(((ucontext_t *)context)->uc_mcontext.gregs[REG_RCX]);
    syscall(SYS_arch_prctl, ARCH_SET_GS, table);
}

CASE(fault_through_gs)
{
    handle(SIGSEGV, move_gs, 0);
    check(!syscall(SYS_arch_prctl, ARCH_SET_GS, 64));
    long loaded;
    __asm__ volatile("mov %%gs:16, %0" : "=a"(loaded) : "c"(77) : "memory");
    show(loaded);
}

CASE(instructions_for_the_base_of_gs)
{
    enum { HWCAP2_BASE_INSTRUCTIONS = 2 };
    if (!(getauxval(AT_HWCAP2) & HWCAP2_BASE_INSTRUCTIONS))
        skip_case("the kernel does not allow wrgsbase");
    long *base;
    __asm__ volatile("wrgsbase %1; rdgsbase %0" : "=r"(base) : "r"(table + 3) : "memory");
    show(base - table);
    load_first(NULL);
    long narrow;
    __asm__ volatile("wrgsbase %k1; rdgsbase %0" : "=r"(narrow) : "r"(-2L) : "memory");
    show(narrow);
}

CASE(call_at_a_fixed_address)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    bool is_offered = false;
    for (char line[4096]; fgets(line, sizeof line, maps);)
        is_offered |= strstr(line, "[vsyscall]") != NULL;
    fclose(maps);
    if (!is_offered)
        skip_case("the kernel has no vsyscall page");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    time_t (*const old_time)(time_t *) = (time_t(*)(time_t *))(VSYSCALL_ADDR + 1024);
    const time_t before = time(NULL);
    const time_t now = old_time(NULL);
    show(now >= before && now <= time(NULL) + 1);
}

CASE(return_from_an_interrupt)
{
    long carry;
    __asm__ volatile(
        "mov %%rsp, %%rcx; sub $128, %%rsp; mov %%ss, %%eax; push %%rax; push %%rcx\n"
        "stc; pushfq; clc; mov %%cs, %%eax; push %%rax; lea 1f(%%rip), %%rax; push %%rax\n"
        "iretq; ud2; 1: sbb %0, %0"
        : "=r"(carry)
        :
        : "rax", "rcx", "memory");
    show(carry);
}
