/* What the simulator cannot run, and ways to end that it cannot see coming. */
#include <pthread.h>

#include "cases.h"

REQUESTED_CASE(load_gs)
{
    __asm__ volatile("mov %0, %%gs" : : "r"(0));
    show(42);
}

REQUESTED_CASE(string_through_gs)
{
    static long value = 42;
    long loaded;
    const long *source = &value;
    __asm__ volatile("lodsq %%gs:(%%rsi), %%rax" : "=a"(loaded), "+S"(source) : : "memory");
    show(loaded);
}

static volatile int steps;

static void on_step(int signal, siginfo_t *info, void *context)
{
    enum { TRAP_FLAG = 0x100 };
    greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = ++steps < 5 ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

REQUESTED_CASE(set_trap_flag)
{
    handle(SIGTRAP, on_step, 0);
    __asm__ volatile("sub $128, %rsp; pushf; orl $0x100, (%rsp); popf; add $128, %rsp\n"
                     ".rept 8; nop; .endr");
    show(steps);
}

REQUESTED_CASE(set_trap_flag_in_handler)
{
    handle(SIGTRAP, on_step, 0);
    raise(SIGTRAP);
    show(steps);
}

REQUESTED_CASE(execute)
{
    show_call(execv(arguments[2], arguments + 2));
}

/* The child does a million flops, and is then killed while it spins or waits. */
REQUESTED_CASE(kill_child)
{
    volatile bool *is_done =
        mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const bool waits = !strcmp(arguments[2], "waiting");
    const pid_t child = fork();
    if (!child) {
        static volatile double sum;
        for (int i = 0; i < 1000000; i++)
            sum = sum + 1;
        for (*is_done = true;;)
            if (waits)
                pause();
    }
    while (!*is_done)
        usleep(1000);
    usleep(20000);
    kill(child, SIGKILL);
    show_end(child);
}

REQUESTED_CASE(take_all_low_addresses)
{
    void *const begin = (void *)0x70000000;
    show(mmap(begin, 1 << 28, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == begin);
}

REQUESTED_CASE(move_to_low_addresses)
{
    enum { SIZE = 1 << 28 };
    void *const begin = (void *)0x70000000;
    void *pages = map_pages(SIZE / PAGE, PROT_NONE);
    show(mremap(pages, SIZE, SIZE, MREMAP_MAYMOVE | MREMAP_FIXED, begin) == begin);
}

/* Another program takes the name of this one, which then executes itself. */
REQUESTED_CASE(execute_replaced)
{
    check(!rename(arguments[2], arguments[0]));
    show_call(execl("/proc/self/exe", arguments[0], "load_gs", NULL));
}

static volatile pid_t borrower;

static void *kill_borrower(void *unused)
{
    while (!borrower)
        usleep(1000);
    usleep(10000);
    kill(borrower, SIGKILL);
    return NULL;
}

/* The child is nearly always having new code translated, and so has a lock of its parent's. */
REQUESTED_CASE(kill_child_of_vfork)
{
    enum { PAGES = 2048, SPACING = 64, SIZE = PAGES * PAGE };
    char *code = map_pages(PAGES, PROT_READ | PROT_WRITE);
    for (size_t i = 0; i < SIZE; i++)
        code[i] = (i + 1) % SPACING ? '\x90' : '\xc3'; /* nop, ret */
    check(!mprotect(code, SIZE, PROT_READ | PROT_EXEC));
    pthread_t killer;
    check(!pthread_create(&killer, NULL, kill_borrower, NULL));
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
    if (!vfork()) {
        borrower = getpid();
        for (size_t i = 0;; i += SPACING)
            ((void (*)(void))(code + i % SIZE))();
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
    puts("the parent goes on");
}
