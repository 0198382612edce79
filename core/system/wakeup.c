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
#include "system/signal_mask.h"

enum { NANOSECONDS_PER_SECOND = 1000000000 };

typedef void signal_handler(int signal, siginfo_t *info, void *context);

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

static bool is_own_tick(const siginfo_t *info)
{
    return info->si_code == SI_TIMER && info->si_value.sival_ptr == &earlier;
}

/* A counter's signal may arrive after its descriptor was closed. */
static bool is_ours(const siginfo_t *info)
{
    if (info->si_code != POLL_IN)
        return is_own_tick(info);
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

static void wake(void *context, bool is_guarded)
{
    /* gcc 12 does not load an atomic pointer atomically when it is called. */
    wakeup_handler *handler = atomic_load(&own_handler);
    handler(interrupted_address(context), context, is_guarded);
}

/*
 * A signal counts as blocked if it is so both there and in the handler. The context has the mask
 * that a ppoll or a sigsuspend has set aside, and the handler may inherit that of one before it.
 */
static bool is_in_context(const ucontext_t *context, int signal)
{
    return sigismember(&context->uc_sigmask, signal);
}

static bool is_blocked_now(int signal)
{
    sigset_t mask;
    signal_mask_change(SIG_BLOCK, NULL, &mask);
    return sigismember(&mask, signal);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const bool is_foreign = !is_ours(info);
    /* One of ours may have merged with another copy's. */
    if (!is_foreign || (info->si_code == POLL_IN && info->si_errno != EALREADY))
        wake(context, is_in_context(context, GUARD_SIGNAL) && is_blocked_now(GUARD_SIGNAL));
    errno = saved_errno;
    if (is_foreign)
        pass_on(signal, info, context);
}

static bool is_handler_of(int signal, signal_handler *handler)
{
    struct sigaction current;
    return sigaction(signal, NULL, &current) == 0 && current.sa_sigaction == handler;
}

bool wakeup_is_installed(void)
{
    return is_handler_of(WAKEUP_SIGNAL, on_signal);
}

static bool is_pending(int signal)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, signal);
}

bool wakeup_is_pending(void)
{
    return is_pending(WAKEUP_SIGNAL);
}

/* A runtime with small stacks, such as Go's, needs its own signals on the other stack. */
static void install(int signal, signal_handler *handler)
{
    const struct sigaction action = {.sa_sigaction = handler,
                                     .sa_flags =
                                         SA_SIGINFO | SA_RESTART | (earlier.sa_flags & SA_ONSTACK)};
    sigaction(signal, &action, NULL);
}

void wakeup_install(wakeup_handler *handler)
{
    own_handler = handler;
    struct sigaction current;
    sigaction(WAKEUP_SIGNAL, NULL, &current);
    if (current.sa_sigaction == on_signal)
        return;
    earlier = current;
    install(WAKEUP_SIGNAL, on_signal);
}

static void queue_for_thread(siginfo_t *info)
{
    syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), info->si_signo, info);
}

void wakeup_raise(void)
{
    siginfo_t info = {.si_signo = WAKEUP_SIGNAL, .si_code = POLL_IN};
    info.si_fd = NO_DESCRIPTOR;
    info.si_band = own_band();
    queue_for_thread(&info);
}

static void on_guard(int signal, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    if (is_own_tick(info)) {
        /* Until this handler returns. */
        sigset_t wakeup, before;
        sigemptyset(&wakeup);
        sigaddset(&wakeup, WAKEUP_SIGNAL);
        signal_mask_change(SIG_BLOCK, &wakeup, &before);
        if (is_in_context(context, WAKEUP_SIGNAL) && sigismember(&before, WAKEUP_SIGNAL))
            wakeup_raise();
        else
            wake(context, false);
    } else if (is_handler_of(signal, on_guard)) {
        /* We took the place of the default action, which ends the process. */
        sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(signal);
    }
    errno = saved_errno;
}

void wakeup_remind(void)
{
    struct sigaction current;
    if (is_pending(GUARD_SIGNAL) || sigaction(GUARD_SIGNAL, NULL, &current) != 0)
        return;
    if (current.sa_handler == SIG_DFL)
        install(GUARD_SIGNAL, on_guard);
    else if (current.sa_sigaction != on_guard)
        return;
    /* As a timer's, because exec discards those. Any other would kill the next program. */
    siginfo_t info = {.si_signo = GUARD_SIGNAL, .si_code = SI_TIMER};
    info.si_value.sival_ptr = &earlier;
    queue_for_thread(&info);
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
