#include "system/wakeup.h"

#include <errno.h>
#include <fcntl.h>
#include <papi.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#include "system/error.h"
#include "system/objects.h"
#include "system/program_calls.h"

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static wakeup_handler *_Atomic own_handler;
static struct sigaction earlier;

static void *interrupted_address(const ucontext_t *context)
{
    uintptr_t address = 0;
#if defined(__x86_64__)
    address = (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__i386__)
    address = (uintptr_t)context->uc_mcontext.gregs[REG_EIP];
#elif defined(__aarch64__)
    address = context->uc_mcontext.pc;
#elif defined(__powerpc64__)
    address = context->uc_mcontext.gp_regs[32];
#elif defined(__riscv)
    address = context->uc_mcontext.__gregs[REG_PC];
#else
#error "Say where this architecture's ucontext_t holds the program counter."
#endif
    return pointer_to(address);
}

/* The descriptors that signal for us. One beyond these is taken for ours. */
enum { KNOWN_DESCRIPTORS = 65536 };
static _Atomic uint64_t senders[KNOWN_DESCRIPTORS / 64];

void wakeup_note_sender(int fd)
{
    if (fd < KNOWN_DESCRIPTORS)
        senders[fd / 64] |= UINT64_C(1) << fd % 64;
}

static bool is_sender(int fd)
{
    return fd >= KNOWN_DESCRIPTORS || (senders[fd / 64] >> fd % 64 & 1);
}

void wakeup_forget_sender(int fd)
{
    if (fd < KNOWN_DESCRIPTORS && is_sender(fd))
        senders[fd / 64] &= ~(UINT64_C(1) << fd % 64);
}

/* In a signal that no descriptor sent, the band tells the copies of the library apart. */
enum { NO_DESCRIPTOR = -1 };

static long own_band(void)
{
    return (long)(uintptr_t)&earlier;
}

/* A counter's signal may arrive after its descriptor was closed. */
static bool is_ours(const siginfo_t *info)
{
    if (info->si_code != POLL_IN)
        return info->si_code == SI_TIMER && info->si_value.sival_ptr == &earlier;
    if (info->si_fd < 0)
        return info->si_band == own_band() || info->si_band == 0;
    return is_sender(info->si_fd) ||
           (info->si_band && fcntl(info->si_fd, F_GETSIG) != WAKEUP_SIGNAL);
}

static void pass_on(int signal, siginfo_t *info, void *context)
{
    /* Marks the signal, since the earlier handler may in turn pass it to us. */
    if (info->si_errno == EALREADY)
        return;
    info->si_errno = EALREADY;
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN)
        return;
    if (earlier.sa_flags & SA_SIGINFO)
        CALL_PROGRAM(earlier.sa_sigaction, signal, info, context);
    else
        CALL_PROGRAM(earlier.sa_handler, signal);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const bool is_foreign = !is_ours(info);
    /* One of ours may have merged with another copy's. */
    if (!is_foreign || (info->si_code == POLL_IN && info->si_errno != EALREADY)) {
        /* gcc 12 does not load an atomic pointer atomically when it is called. */
        wakeup_handler *handler = atomic_load(&own_handler);
        handler(interrupted_address(context), context);
    }
    errno = saved_errno;
    if (is_foreign)
        pass_on(signal, info, context);
}

bool wakeup_is_installed(void)
{
    struct sigaction current;
    return sigaction(WAKEUP_SIGNAL, NULL, &current) == 0 && current.sa_sigaction == on_signal;
}

bool wakeup_is_pending(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, WAKEUP_SIGNAL);
}

void wakeup_install(wakeup_handler *handler)
{
    own_handler = handler;
    struct sigaction current;
    sigaction(WAKEUP_SIGNAL, NULL, &current);
    if (current.sa_sigaction == on_signal)
        return;
    earlier = current;
    /* A runtime with small stacks, such as Go's, needs its own signals on the other stack. */
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags =
                                         SA_SIGINFO | SA_RESTART | (current.sa_flags & SA_ONSTACK)};
    sigaction(WAKEUP_SIGNAL, &action, NULL);
}

void wakeup_raise(void)
{
    siginfo_t info = {.si_signo = WAKEUP_SIGNAL, .si_code = POLL_IN};
    info.si_fd = NO_DESCRIPTOR;
    info.si_band = own_band();
    syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), WAKEUP_SIGNAL, &info);
}

/* By system call, because older C libraries keep timers in librt. */
int wakeup_start_timer(int64_t nanoseconds, bool real_time, int *timer)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = WAKEUP_SIGNAL,
                             .sigev_value.sival_ptr = &earlier};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    const struct timespec interval = {nanoseconds / NANOSECONDS_PER_SECOND,
                                      nanoseconds % NANOSECONDS_PER_SECOND};
    const struct itimerspec setting = {.it_interval = interval, .it_value = interval};
    const clockid_t clock = real_time ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    const bool exists = syscall(SYS_timer_create, clock, &event, timer) == 0;
    if (exists && syscall(SYS_timer_settime, *timer, 0, &setting, NULL) == 0)
        return PAPI_OK;
    const int error = errno;
    if (exists)
        wakeup_stop_timer(*timer);
    return FAIL(PAPI_ESYS,
                "The kernel gave no timer for overflows: \"%s\". Raise the limit on pending "
                "signals with `ulimit -i`.",
                strerror(error));
}

void wakeup_stop_timer(int timer)
{
    syscall(SYS_timer_delete, timer);
}
