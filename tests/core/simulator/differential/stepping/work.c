#include "work.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { PAGE = 4096, LENGTH = 67 };

static _Alignas(PAGE) char pages[2][PAGE];
static double doubles[LENGTH];
static float floats[LENGTH];
static int numbers[LENGTH];
static volatile long result;

long call_kernel(long number, long first, long second, long third, long fourth)
{
    register long r10 __asm__("r10") = fourth;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third), "r"(r10)
                     : "rcx", "r11", "memory");
    return number;
}

__attribute__((noinline)) static long fibonacci(long n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void compute(void)
{
    long double sum = 0;
    for (int i = 0; i < LENGTH; i++) {
        int place = i;
        for (; place && numbers[place - 1] > i * 37 % LENGTH; place--)
            numbers[place] = numbers[place - 1];
        numbers[place] = i * 37 % LENGTH;
        sum += (long double)i / 7 * (doubles[i] = i * 0.3 + 1);
    }
    result = fibonacci(11) + (long)sum;
    for (long length = 0; length < 12; length += 3) {
        void *from = pages[0], *to = pages[1];
        long left = length;
        __asm__ volatile("rep movsq; mov %3, %%rcx; rep stosb; mov %3, %%rcx; repe cmpsb"
                         : "+S"(from), "+D"(to), "+c"(left)
                         : "b"(length), "a"(0)
                         : "memory");
    }
}

__attribute__((target("avx2,fma"))) static void use_vectors(void)
{
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < LENGTH; i++) {
            doubles[i] = doubles[i] * 1.5 + 2 / (doubles[i] + 1);
            floats[i] = __builtin_sqrtf(floats[i] + 3) - floats[i] * floats[i];
        }
    }
}

__attribute__((target("avx512f"))) static void use_masks(void)
{
    for (unsigned mask = 0; mask < 0x10000; mask = mask * 3 + 1)
        __asm__ volatile("kmovw %0, %%k1; vmovupd %1, %%zmm0\n"
                         "vaddpd %%zmm0, %%zmm0, %%zmm1%{%%k1%}\n"
                         "vfmadd231ps %1, %%zmm0, %%zmm1%{%%k1%}%{z%}\n"
                         "vmulsd %%xmm0, %%xmm0, %%xmm1%{%%k1%}\n"
                         "vsqrtps %%zmm0, %%zmm1"
                         :
                         : "r"(mask), "m"(doubles)
                         : "xmm0", "xmm1", "k1");
}

void return_from_handler(void);
__asm__(".pushsection .text; return_from_handler: mov $15, %eax; syscall; .popsection");

static void handle(int signal, void (*handler)(int, siginfo_t *, void *))
{
    enum { HAS_RESTORER = 0x04000000 };
    const long action[] = {(long)handler, SA_SIGINFO | HAS_RESTORER, (long)return_from_handler, 0};
    call_kernel(SYS_rt_sigaction, signal, (long)action, 0, sizeof(long));
}

static void send(int signal)
{
    call_kernel(SYS_kill, call_kernel(SYS_getpid, 0, 0, 0, 0), signal, 0, 0);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    doubles[0] = doubles[0] * 0.5 + (double)fibonacci(4);
    if (signal == SIGUSR1)
        send(SIGUSR2);
}

static void take_signals(void)
{
    const long first = 1 << (SIGUSR1 - 1), none = 0;
    handle(SIGUSR1, on_signal);
    handle(SIGUSR2, on_signal);
    for (int round = 0; round < 3; round++) {
        send(SIGUSR1);
        call_kernel(SYS_rt_sigprocmask, SIG_BLOCK, (long)&first, 0, sizeof first);
        send(SIGUSR1);
        call_kernel(SYS_rt_sigsuspend, (long)&none, sizeof none, 0, 0);
        send(SIGUSR1);
        call_kernel(SYS_rt_sigprocmask, SIG_UNBLOCK, (long)&first, 0, sizeof first);
    }
}

static void protect_second_page(int protection)
{
    call_kernel(SYS_mprotect, (long)pages[1], PAGE, protection, 0);
}

static void on_fault(int signal, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (signal != SIGSEGV) {
        registers[REG_RIP] += 2;
    } else if (info->si_addr) {
        protect_second_page(PROT_READ | PROT_WRITE);
    } else {
        registers[REG_RIP] = *(greg_t *)registers[REG_RSP];
        registers[REG_RSP] += 8;
    }
}

#define AMID_ARITHMETIC(code)                                                                      \
    protect_second_page(PROT_NONE);                                                                \
    __asm__ volatile("mulsd %%xmm0, %%xmm0; mov %0, %%rdi; xor %%ecx, %%ecx\n" code                \
                     "\nmulpd %%xmm0, %%xmm0; mov %1, %%eax"                                       \
                     :                                                                             \
                     : "r"(pages[1]), "m"(numbers)                                                 \
                     : "rax", "rcx", "rdx", "rdi", "xmm0", "memory")

static void take_faults(void)
{
    handle(SIGSEGV, on_fault);
    handle(SIGILL, on_fault);
    handle(SIGFPE, on_fault);
    for (int round = 0; round < 3; round++) {
        AMID_ARITHMETIC("addpd (%%rdi), %%xmm0");
        AMID_ARITHMETIC("incq (%%rdi)");
        AMID_ARITHMETIC("sub $40, %%rdi; mov $12, %%ecx; rep stosq");
        AMID_ARITHMETIC("ud2");
        AMID_ARITHMETIC("div %%ecx");
        AMID_ARITHMETIC("sub $128, %%rsp; call *%%rcx; add $128, %%rsp");
    }
}

void work(const char *letters)
{
    for (; *letters; letters++) {
        if (*letters == 'c')
            compute();
        if (*letters == 'v')
            use_vectors();
        if (*letters == 'm')
            use_masks();
        if (*letters == 's')
            take_signals();
        if (*letters == 'f')
            take_faults();
    }
}
