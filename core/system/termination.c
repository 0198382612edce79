#include "system/termination.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "system/imports.h"
#include "system/life_cycle.h"
#include "system/program_calls.h"
#include "system/signal_mask.h"
#include "system/stack.h"

typedef int action_setter(int signal, const struct sigaction *action, struct sigaction *old);
typedef sighandler_t handler_setter(int signal, sighandler_t handler);
typedef void full_handler(int signal, siginfo_t *info, void *context);

/*
 * Not SIGPIPE: libraries ignore it if they find it at its default, so one that saw our handler
 * would let the process die.
 */
static const int watched[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGUSR1,
                              SIGUSR2, SIGALRM, SIGTERM, SIGXCPU};
enum { SIGNAL_LIMIT = 32 };

/* Taken beforehand, since our own imports are redirected too. See imports.h. */
static action_setter *volatile real_sigaction;
static handler_setter *volatile real_signal;
static handler_setter *volatile real_sysv_signal;

static last_words *before_death;
/* Publishes all of the above to a handler in another thread. */
static atomic_bool is_watching;
static struct sigaction replaced[SIGNAL_LIMIT];

/* The first signal to arrive is the one that the process dies of. A fork inherits it. */
static _Atomic uint64_t doom;
static _Atomic long dying_thread;

static bool is_watched(int signal)
{
    for (size_t i = 0; is_watching && i < sizeof watched / sizeof *watched; i++)
        if (signal == watched[i])
            return true;
    return false;
}

static uint64_t doom_of(int signal)
{
    return (uint64_t)getpid() * SIGNAL_LIMIT + (uint64_t)signal;
}

static bool is_own_doom(uint64_t candidate)
{
    return candidate / SIGNAL_LIMIT == (uint64_t)getpid();
}

/* Right now, since the mask that a handler returns to may block the signal, as after ppoll. */
static void die_of(int signal)
{
    real_sigaction(signal, &replaced[signal], NULL);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    raise(signal);
    pthread_sigmask(SIG_UNBLOCK, &one, NULL);
}

void termination_prevail(void)
{
    const uint64_t first = doom;
    if (is_own_doom(first))
        die_of((int)(first % SIGNAL_LIMIT));
}

static void on_fault_while_dying(int signal)
{
    enum { PATIENCE_MILLISECONDS = 10000 };
    /* Any other thread would have been dead by now, and lets the dying one finish. */
    if (syscall(SYS_gettid) != dying_thread)
        poll(NULL, 0, PATIENCE_MILLISECONDS);
    termination_prevail();
    real_signal(signal, SIG_DFL);
}

/* malloc aborts when it finds its heap damaged, and the damage may have reached our records. */
static void outlive_faults(void)
{
    const struct sigaction action = {.sa_handler = on_fault_while_dying};
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    real_sigaction(SIGSEGV, &action, NULL);
    real_sigaction(SIGBUS, &action, NULL);
    pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
}

static void block_signals(sigset_t *before)
{
    sigset_t all;
    sigfillset(&all);
    signal_mask_change(SIG_BLOCK, &all, before);
}

struct occasion {
    int signal;
    bool is_certain;
};

static int speak_on(void *context)
{
    const struct occasion *occasion = context;
    before_death(occasion->signal, occasion->is_certain);
    return 0;
}

static void on_termination(int signal)
{
    /* Code that we could not hide it from may call it as the handler before its own, and go on. */
    struct sigaction action;
    if (!is_watched(signal) || real_sigaction(signal, NULL, &action) != 0 ||
        action.sa_handler != on_termination)
        return;
    /* Such code may also have put it back without its mask. */
    block_signals(NULL);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    uint64_t first = doom;
    if (!is_own_doom(first) && atomic_compare_exchange_strong(&doom, &first, doom_of(signal))) {
        dying_thread = syscall(SYS_gettid);
        if (signal == SIGABRT)
            outlive_faults();
    } else if (is_own_doom(first)) {
        signal = (int)(first % SIGNAL_LIMIT);
    }
    stack_run_in_handler(speak_on, &(struct occasion){signal, true});
    die_of(signal);
}

/* A copy of the library that could not join this one is known by a gap in its handler's mask. */
enum { MARKING_GAP = SIGWINCH };

static bool is_function(sighandler_t handler)
{
    return handler != SIG_DFL && handler != SIG_IGN && handler != SIG_ERR;
}

static bool is_of_any_copy(const struct sigaction *action)
{
    return is_function(action->sa_handler) && !sigismember(&action->sa_mask, MARKING_GAP) &&
           sigismember(&action->sa_mask, MARKING_GAP - 1) &&
           sigismember(&action->sa_mask, MARKING_GAP + 1);
}

static void stand_in_for_default(int signal)
{
    struct sigaction action;
    /* A container's first process would not die by it. */
    if (real_sigaction(signal, NULL, &action) != 0 || getpid() == 1 ||
        action.sa_handler == on_termination ||
        (action.sa_handler != SIG_DFL && !is_of_any_copy(&action)))
        return;
    replaced[signal] = action;
    action = (struct sigaction){.sa_handler = on_termination, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, MARKING_GAP);
    real_sigaction(signal, &action, NULL);
}

/*
 * The default action comes back behind our back in two ways: abort restores it once the program's
 * handler has returned, and the kernel does for SA_RESETHAND. A prelude therefore runs before such
 * a handler. Each stands for one handler for good, since code that sees it may call it much later.
 */
enum { PRELUDE_COUNT = 8 };
static _Atomic(full_handler *) after_prelude[PRELUDE_COUNT];

static void run_prelude(size_t index, int signal, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    if (is_watched(signal))
        stand_in_for_default(signal);
    if (signal == SIGABRT) {
        sigset_t mask;
        int cancel_state;
        block_signals(&mask);
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
        stack_run_in_handler(speak_on, &(struct occasion){signal, false});
        pthread_setcancelstate(cancel_state, NULL);
        signal_mask_change(SIG_SETMASK, &mask, NULL);
    }
    errno = saved_errno;
    /* The kernel too passes all three, whatever the handler takes. */
    full_handler *const handler = after_prelude[index];
    CALL_PROGRAM(handler, signal, info, context);
}

#define EACH_PRELUDE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)
#define DEFINE_PRELUDE(index)                                                                      \
    static void prelude_##index(int signal, siginfo_t *info, void *context)                        \
    {                                                                                              \
        run_prelude(index, signal, info, context);                                                 \
    }
#define NAME_PRELUDE(index) prelude_##index,
EACH_PRELUDE(DEFINE_PRELUDE)
static full_handler *const preludes[PRELUDE_COUNT] = {EACH_PRELUDE(NAME_PRELUDE)};

/* Returns whether it has changed the action. */
static bool add_prelude(int signal, struct sigaction *action)
{
    if (!is_function(action->sa_handler) || action->sa_handler == on_termination ||
        is_of_any_copy(action) ||
        (signal != SIGABRT && !((unsigned)action->sa_flags & SA_RESETHAND)))
        return false;
    for (size_t i = 0; i < PRELUDE_COUNT && action->sa_sigaction != preludes[i]; i++) {
        full_handler *holder = NULL;
        if (atomic_compare_exchange_strong(&after_prelude[i], &holder, action->sa_sigaction) ||
            holder == action->sa_sigaction) {
            action->sa_sigaction = preludes[i];
            return true;
        }
    }
    return false;
}

static void watch(int signal)
{
    struct sigaction action;
    if (real_sigaction(signal, NULL, &action) == 0 && add_prelude(signal, &action))
        real_sigaction(signal, &action, NULL);
    stand_in_for_default(signal);
}

static void hide(int signal, struct sigaction *action)
{
    if (action->sa_handler == on_termination)
        *action = replaced[signal];
    if (is_of_any_copy(action))
        *action = (struct sigaction){.sa_handler = SIG_DFL};
    for (size_t i = 0; i < PRELUDE_COUNT; i++)
        if (action->sa_sigaction == preludes[i])
            action->sa_sigaction = after_prelude[i];
}

static int hiding_sigaction(int signal, const struct sigaction *action, struct sigaction *old)
{
    const int result = CALL_PROGRAM(real_sigaction, signal, action, old);
    if (!is_watched(signal) || result != 0)
        return result;
    if (old)
        hide(signal, old);
    if (action)
        watch(signal);
    return result;
}

static sighandler_t set_and_hide(handler_setter *set, int signal, sighandler_t handler)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    struct sigaction old = {.sa_handler = CALL_PROGRAM(set, signal, handler)};
    if (!is_watched(signal) || old.sa_handler == SIG_ERR)
        return old.sa_handler;
    hide(signal, &old);
    watch(signal);
    return old.sa_handler;
}

static sighandler_t hiding_signal(int signal, sighandler_t handler)
{
    return set_and_hide(real_signal, signal, handler);
}

static sighandler_t hiding_sysv_signal(int signal, sighandler_t handler)
{
    return set_and_hide(real_sysv_signal, signal, handler);
}

void termination_watch(last_words *speak)
{
    before_death = speak;
    real_sigaction = sigaction;
    real_signal = signal;
    /* What signal is in a program that is compiled as strict C. */
    real_sysv_signal = __sysv_signal;
    is_watching = true;
    const struct redirection redirections[] = {
        {"sigaction", (uintptr_t)real_sigaction, (uintptr_t)hiding_sigaction},
        {"signal", (uintptr_t)real_signal, (uintptr_t)hiding_signal},
        {"__sysv_signal", (uintptr_t)real_sysv_signal, (uintptr_t)hiding_sysv_signal}};
    if (!life_loader_may_be_locked())
        imports_redirect(redirections, sizeof redirections / sizeof *redirections);
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        watch(watched[i]);
}
