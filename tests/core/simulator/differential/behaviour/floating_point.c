/* Floating-point results, modes, flags and traps. */
#include <fenv.h>
#include <float.h>
#include <immintrin.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>

#include "cases.h"

static volatile double zero = 0, one = 1, three = 3, huge = DBL_MAX, tiny = DBL_MIN, result;
static volatile long double long_one = 1, long_three = 3;

static void show_modes(const char *where)
{
    unsigned short control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    printf("%s: MXCSR %x, x87 control %x, flags %x\n", where, _mm_getcsr(), control,
           fetestexcept(FE_ALL_EXCEPT));
}

CASE(initial_modes)
{
    show_modes("at the start");
}

CASE(rounding)
{
    const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        check(!fesetround(modes[i]));
        printf("%a %a %a %a %La %ld %a\n", one / three, -one / three, sqrt(three),
               (double)((float)one / (float)three), long_one / long_three, lrint(three / 2),
               fma(one / three, three, tiny));
    }
}

#define show_flags_of(expression)                                                                  \
    (feclearexcept(FE_ALL_EXCEPT), result = (expression), show_modes(#expression))

CASE(flags)
{
    show_flags_of(one + three);
    show_flags_of(one / three);
    show_flags_of(one / zero);
    show_flags_of(huge * three);
    show_flags_of(tiny / huge);
    show_flags_of(sqrt(-one));
    show_flags_of((double)(long_one / zero));
}

CASE(denormals)
{
    const volatile double denormal = tiny / 4;
    const unsigned modes[] = {0, _MM_FLUSH_ZERO_ON, _MM_DENORMALS_ZERO_ON};
    const unsigned initial = _mm_getcsr();
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        _mm_setcsr(initial | modes[i]);
        printf("%a %a\n", tiny / three, denormal * huge);
        show_modes("afterwards");
    }
}

CASE(long_double)
{
    long double sum = 0;
    for (int i = 1; i < 1000; i++)
        sum += long_one / i;
    check(long_one + LDBL_EPSILON > long_one);
    printf("%La %La %La %La %La\n", sum, expl(sum * 1000), sinl(sum), powl(sum, long_three),
           fmodl(LDBL_MAX, sum));
    const unsigned short single_precision = 0x7f;
    __asm__ volatile("fldcw %0" : : "m"(single_precision) : "memory");
    printf("%La\n", long_one / long_three);
}

CASE(negated_fma_and_nan)
{
    skip_unless_cpu_has("fma");
    double difference = three;
    __asm__("vfnmadd231sd %1, %2, %0" : "+x"(difference) : "x"(one), "x"(three));
    const double sum = nan("0x1234") + three;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    printf("%a %lx\n", difference, bits);
}

static sigjmp_buf after_trap;
extern const char trapping_sse[], trapping_x87[];

static void on_trap(int signal, siginfo_t *info, void *context)
{
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    const char *address = (const char *)machine->gregs[REG_RIP];
    printf("code %d, at SSE %d, at x87 %d, si_addr %d, MXCSR %x, status %x\n", info->si_code,
           address == trapping_sse, address == trapping_x87, info->si_addr == address,
           machine->fpregs->mxcsr, machine->fpregs->swd);
    show_modes("in the handler");
    siglongjmp(after_trap, 1);
}

__attribute__((noinline)) static void divide_with_sse(double dividend, double divisor)
{
    __asm__ volatile("trapping_sse: divsd %1, %0" : "+x"(dividend) : "x"(divisor));
}

static void expect_trap(int exception, double dividend, double divisor)
{
    if (sigsetjmp(after_trap, 1))
        return;
    feenableexcept(exception);
    divide_with_sse(dividend, divisor);
    check(!"trapped");
}

CASE(sse_traps)
{
    handle(SIGFPE, on_trap, 0);
    expect_trap(FE_DIVBYZERO, one, zero);
    expect_trap(FE_INVALID, zero, zero);
    expect_trap(FE_OVERFLOW, huge, tiny);
    expect_trap(FE_UNDERFLOW, tiny, huge);
    expect_trap(FE_INEXACT, one, three);
}

/* The trap waits for the next x87 instruction, here across a branch and a system call. */
CASE(x87_trap)
{
    handle(SIGFPE, on_trap, 0);
    if (sigsetjmp(after_trap, 1))
        return;
    feenableexcept(FE_DIVBYZERO);
    __asm__ volatile("fld1; fdivl %0; jmp 1f; ud2\n"
                     "1: mov $39, %%eax; syscall\n"
                     "trapping_x87: fstp %%st"
                     :
                     : "m"(zero)
                     : "rax", "rcx", "r11");
    check(!"trapped");
}

static void change_modes(int signal, siginfo_t *info, void *context)
{
    show_modes("in the handler");
    fesetround(FE_DOWNWARD);
}

static void *show_thread_modes(void *unused)
{
    show_modes("in a thread");
    return NULL;
}

static void show_child_modes(void)
{
    show_modes("in a child");
    execl(arguments[0], arguments[0], "initial_modes", NULL);
}

CASE(inherited_modes)
{
    pthread_t thread;
    fesetround(FE_UPWARD);
    result = one / zero;
    handle(SIGUSR1, change_modes, 0);
    raise(SIGUSR1);
    show_modes("after the handler");
    check(!pthread_create(&thread, NULL, show_thread_modes, NULL) && !pthread_join(thread, NULL));
    show_end_of(show_child_modes);
}
