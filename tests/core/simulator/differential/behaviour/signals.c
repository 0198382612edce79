/* Signals that are sent: the flags of actions, masks, waiting, order and stopping. */
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>

#include "cases.h"

static volatile sig_atomic_t arrivals;

static void count(int signal, siginfo_t *info, void *context)
{
    arrivals++;
}

static unsigned long bits_of(const sigset_t *set)
{
    unsigned long bits;
    memcpy(&bits, set, sizeof bits);
    return bits;
}

static unsigned long blocked(void)
{
    sigset_t set;
    sigprocmask(SIG_BLOCK, NULL, &set);
    return bits_of(&set);
}

static void change_mask(int how, int signal)
{
    const sigset_t set = set_of(signal);
    check(!sigprocmask(how, &set, NULL));
}

static void tick_every(long microseconds)
{
    const struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    check(!setitimer(ITIMER_REAL, &timer, NULL));
}

static void describe(int signal, siginfo_t *info, void *context)
{
    printf("signal %d, code %d, value %d, blocked %lx, before %lx\n", signal, info->si_code,
           info->si_code == SI_QUEUE ? info->si_value.sival_int : 0, blocked(),
           bits_of(&((ucontext_t *)context)->uc_sigmask));
}

UNDISTURBED_CASE(actions_read_back)
{
    for (int signal = 0; signal <= SIGRTMAX + 1; signal++) {
        struct sigaction action = {.sa_sigaction = count, .sa_flags = SA_SIGINFO | SA_RESTART};
        struct sigaction old = {0};
        sigfillset(&action.sa_mask);
        const int result = sigaction(signal, &action, NULL);
        sigaction(signal, NULL, &old);
        printf("%d: %d %d %x %lx\n", signal, result, old.sa_sigaction == count, old.sa_flags,
               bits_of(&old.sa_mask));
        if (!result)
            raise(signal);
    }
    show(arrivals);
}

CASE(bad_arguments)
{
    void *forbidden = map_pages(1, PROT_NONE);
    const sigset_t set = set_of(SIGUSR1);
    show_call(syscall(SYS_rt_sigaction, SIGUSR1, forbidden, NULL, 8));
    show_call(syscall(SYS_rt_sigaction, SIGUSR1, NULL, forbidden, 8));
    show_call(syscall(SYS_rt_sigaction, SIGUSR1, NULL, NULL, 4));
    show_call(syscall(SYS_rt_sigprocmask, SIG_BLOCK, forbidden, NULL, 8));
    show_call(syscall(SYS_rt_sigprocmask, 17, &set, NULL, 8));
    show_call(syscall(SYS_rt_sigsuspend, forbidden, 8));
    show_call(sigaltstack(forbidden, NULL));
    show_call(sigaltstack(&(stack_t){.ss_sp = forbidden, .ss_size = 16}, NULL));
    show_call(sigaltstack(&(stack_t){.ss_sp = forbidden, .ss_size = 65536, .ss_flags = 8}, NULL));
}

static void raise_within(int signal, siginfo_t *info, void *context)
{
    static int depth;
    printf("entered at depth %d with %lx blocked\n", depth++, blocked());
    if (++arrivals % 3)
        raise(signal);
    printf("left at depth %d\n", --depth);
}

CASE(nesting)
{
    handle(SIGUSR1, raise_within, 0);
    raise(SIGUSR1);
    handle(SIGUSR1, raise_within, SA_NODEFER);
    raise(SIGUSR1);
}

static void raise_twice(void)
{
    handle(SIGUSR1, describe, SA_RESETHAND);
    raise(SIGUSR1);
    show(signal(SIGUSR1, SIG_DFL) == SIG_DFL);
    handle(SIGUSR1, describe, SA_RESETHAND);
    raise(SIGUSR1);
    raise(SIGUSR1);
}

CASE(reset_handler)
{
    show_end_of(raise_twice);
}

static void edit_mask(int signal, siginfo_t *info, void *context)
{
    sigaddset(&((ucontext_t *)context)->uc_sigmask, SIGHUP);
    change_mask(SIG_BLOCK, SIGTERM);
}

CASE(mask_after_handler)
{
    handle(SIGUSR1, edit_mask, 0);
    raise(SIGUSR1);
    show(blocked());
}

static stack_t alternate;

static void describe_stack(int signal, siginfo_t *info, void *context)
{
    stack_t now;
    const stack_t *saved = &((ucontext_t *)context)->uc_stack;
    sigaltstack(NULL, &now);
    printf("on it %d, flags %x, saved flags %x, saved size %zu\n",
           (uintptr_t)&now - (uintptr_t)alternate.ss_sp < alternate.ss_size, now.ss_flags,
           saved->ss_flags, saved->ss_size);
    if (now.ss_flags & SS_ONSTACK)
        show_call(sigaltstack(&alternate, NULL));
    if (signal == SIGUSR1)
        raise(SIGUSR2);
}

CASE(alternate_stack)
{
    const int auto_disarm = INT32_MIN;
    check(!sigaltstack(NULL, &alternate));
    show(alternate.ss_flags);
    use_alternate_stack();
    check(!sigaltstack(NULL, &alternate));
    handle(SIGUSR1, describe_stack, SA_ONSTACK);
    handle(SIGUSR2, describe_stack, 0);
    raise(SIGUSR2);
    raise(SIGUSR1);
    alternate.ss_flags = auto_disarm;
    check(!sigaltstack(&alternate, NULL));
    raise(SIGUSR1);
    raise(SIGUSR2);
    check(!sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL));
    raise(SIGUSR1);
}

static int ends[2];

static void write_at_fifth(int signal, siginfo_t *info, void *context)
{
    if (++arrivals == 5)
        check(write(ends[1], "x", 1) == 1);
}

CASE(restarts)
{
    char byte;
    check(!pipe(ends));
    handle(SIGALRM, write_at_fifth, SA_RESTART);
    tick_every(2000);
    show_call(read(ends[0], &byte, 1));
    show_call(nanosleep(&(struct timespec){.tv_sec = 100}, NULL));
    show_call(poll(NULL, 0, -1));
    show_call(pause());
    handle(SIGALRM, count, 0);
    show_call(read(ends[0], &byte, 1));
    tick_every(0);
}

/* A signal that comes just before a call blocks must be handled before it does. */
CASE(no_lost_wakeups)
{
    char byte;
    check(!pipe(ends));
    handle(SIGALRM, write_at_fifth, SA_RESTART);
    for (int round = 0; round < 2000; round++) {
        arrivals = 4;
        check(!setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 1 + round % 8}}, NULL));
        for (volatile int spin = 0; spin < round * 7 % 4000; spin++)
            continue;
        check(read(ends[0], &byte, 1) == 1);
    }
}

CASE(waits_with_masks)
{
    const sigset_t mask = set_of(SIGHUP);
    struct epoll_event event;
    handle(SIGUSR1, describe, SA_RESTART);
    change_mask(SIG_BLOCK, SIGUSR1);
    raise(SIGUSR1);
    show_call(sigsuspend(&mask));
    raise(SIGUSR1);
    show_call(ppoll(NULL, 0, NULL, &mask));
    raise(SIGUSR1);
    show_call(pselect(0, NULL, NULL, NULL, NULL, &mask));
    raise(SIGUSR1);
    show_call(epoll_pwait(epoll_create1(0), &event, 1, -1, &mask));
    show(blocked());
}

CASE(waits_for_signals)
{
    const int signals[] = {SIGUSR1, SIGSEGV, SIGTRAP, SIGSYS, SIGRTMAX};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const sigset_t set = set_of(signals[i]);
        sigset_t pending;
        siginfo_t info;
        struct signalfd_siginfo record;
        change_mask(SIG_BLOCK, signals[i]);
        kill(getpid(), signals[i]);
        sigpending(&pending);
        show(bits_of(&pending));
        show_call(sigwaitinfo(&set, &info));
        show(info.si_pid == getpid());
        show_call(sigtimedwait(&set, &info, &(struct timespec){0}));
        raise(signals[i]);
        show_call(read(signalfd(-1, &set, SFD_NONBLOCK), &record, sizeof record));
    }
}

UNDISTURBED_CASE(queued_signals)
{
    const int signals[] = {SIGRTMAX, SIGUSR2, SIGRTMIN + 5, SIGRTMIN, SIGUSR1};
    sigset_t all, initial;
    sigfillset(&all);
    for (int exclusive = 0; exclusive <= 1; exclusive++) {
        struct sigaction action = {.sa_sigaction = describe, .sa_flags = SA_SIGINFO};
        if (exclusive)
            action.sa_mask = all;
        sigprocmask(SIG_BLOCK, &all, &initial);
        for (int value = 0; value < 15; value++) {
            const int signal = signals[value % COUNT_OF(signals)];
            check(!sigaction(signal, &action, NULL));
            check(!sigqueue(getpid(), signal, (union sigval){.sival_int = value}));
        }
        sigprocmask(SIG_SETMASK, &initial, NULL);
    }
}

static void expect_next_value(int signal, siginfo_t *info, void *context)
{
    check(info->si_value.sival_int == arrivals++);
}

CASE(flood_from_another_process)
{
    enum { SIGNALS = 5000 };
    handle(SIGRTMIN + 5, expect_next_value, SA_RESTART);
    const pid_t sender = fork();
    if (!sender) {
        for (int value = 0; value < SIGNALS; value++)
            while (sigqueue(getppid(), SIGRTMIN + 5, (union sigval){.sival_int = value}))
                check(errno == EAGAIN);
        _exit(0);
    }
    while (arrivals < SIGNALS)
        continue;
    show_end(sender);
}

static sigjmp_buf outside;

static void jump_out(int signal, siginfo_t *info, void *context)
{
    arrivals++;
    siglongjmp(outside, 1);
}

/* No handler returns, and the loops have no call into the kernel that could let a signal in. */
UNDISTURBED_CASE(jumps_out_of_handlers)
{
    use_alternate_stack();
    handle(SIGALRM, jump_out, SA_ONSTACK);
    sigsetjmp(outside, 1);
    if (arrivals < 600) {
        check(!setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50}}, NULL));
        if (arrivals % 3 == 0)
            __asm__ volatile("1: jmp 1b");
        if (arrivals % 3 == 1)
            __asm__ volatile("lea 1f(%%rip), %%rax; 1: jmp *%%rax" : : : "rax");
        __asm__ volatile("lea 1f(%%rip), %%rax; 1: push %%rax; ret" : : : "rax");
    }
    show(blocked());
}

static ucontext_t first, second;

static void switch_in_handler(int signal, siginfo_t *info, void *context)
{
    printf("leaving the handler of %d\n", signal);
    swapcontext(signal == SIGUSR1 ? &first : &second, signal == SIGUSR1 ? &second : &first);
    printf("back in the handler of %d\n", signal);
}

static void run_second(void)
{
    raise(SIGUSR2);
    puts("the second context ends");
}

/* The handlers return in the order in which they were entered. */
CASE(contexts)
{
    handle(SIGUSR1, switch_in_handler, 0);
    handle(SIGUSR2, switch_in_handler, 0);
    getcontext(&second);
    second.uc_stack.ss_sp = map_pages(64, PROT_READ | PROT_WRITE);
    second.uc_stack.ss_size = 64UL * PAGE;
    second.uc_link = &first;
    makecontext(&second, run_second, 0);
    raise(SIGUSR1);
    swapcontext(&first, &second);
    show(blocked());
}

CASE(stop_and_continue)
{
    const pid_t child = fork();
    if (!child) {
        /* The kernel does not stop a member of an orphaned process group. */
        setpgid(0, 0);
        signal(SIGTSTP, SIG_DFL);
        handle(SIGCONT, count, 0);
        raise(SIGTSTP);
        raise(SIGSTOP);
        _exit(arrivals);
    }
    for (int round = 0; round < 2; round++) {
        int status;
        check(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
        show(WSTOPSIG(status));
        kill(child, SIGCONT);
    }
    show_end(child);
}

UNDISTURBED_CASE(default_actions)
{
    for (int number = 1; number <= SIGRTMAX; number++) {
        if ((number >= SIGSTOP && number <= SIGTTOU) || (number > SIGSYS && number < SIGRTMIN))
            continue;
        const pid_t child = fork();
        if (!child) {
            signal(number, SIG_DFL);
            _exit(raise(number));
        }
        show_end(child);
    }
}

CASE(children_that_are_not_waited_for)
{
    handle(SIGCHLD, count, SA_NOCLDWAIT | SA_RESTART);
    if (!fork())
        _exit(0);
    show_call(wait(NULL));
}

REQUESTED_CASE(show_dispositions)
{
    sigset_t pending;
    stack_t stack;
    sigpending(&pending);
    sigaltstack(NULL, &stack);
    printf("blocked %lx, pending %lx, stack %d\n", blocked(), bits_of(&pending), stack.ss_flags);
    for (int signal = SIGILL; signal <= SIGPIPE; signal++) {
        struct sigaction action;
        sigaction(signal, NULL, &action);
        printf("%d: %p\n", signal, (void *)action.sa_handler);
    }
}

UNDISTURBED_CASE(dispositions_across_exec)
{
    use_alternate_stack();
    handle(SIGUSR1, count, 0);
    handle(SIGBUS, count, 0);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGSEGV, SIG_IGN);
    change_mask(SIG_BLOCK, SIGUSR1);
    change_mask(SIG_BLOCK, SIGILL);
    raise(SIGUSR1);
    check(!execl(arguments[0], arguments[0], "show_dispositions", NULL));
}
