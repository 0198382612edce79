/*
 * Profilers block SIGRTMIN+2 to keep overflow handlers out of their critical sections.
 * Usage: guard page-faults|PAPI_TOT_INS
 */
#include <errno.h>
#include <ftw.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "overflows.h"
#include "support/testing.h"

#define GUARD (SIGRTMIN + 2)

enum { MILLISECOND = 1000000, PAGES = 200, INSTRUCTIONS = 2000000 };
enum use { HANDLER, TIMER, MULTIPLEXED, PROFILE, USES };

static const char *event;
static int threshold;
static volatile uint32_t samples;

/* As the wrapper of HPCToolkit's libmonitor does, it leaves the profiler's signal out of a mask. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int pthread_sigmask(int how, const sigset_t *signals, sigset_t *before)
{
    sigset_t allowed;
    if (signals) {
        allowed = *signals;
        sigdelset(&allowed, GUARD);
    }
    return syscall(SYS_rt_sigprocmask, how, signals ? &allowed : NULL, before, _NSIG / 8) ? errno
                                                                                          : 0;
}

static sigset_t only(int signal)
{
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    return one;
}

static void mask(int how, int signal)
{
    const sigset_t one = only(signal);
    syscall(SYS_rt_sigprocmask, how, &one, NULL, _NSIG / 8);
}

static int drain(void)
{
    const sigset_t one = only(GUARD);
    int drained = 0;
    while (sigtimedwait(&one, NULL, &(struct timespec){0}) == GUARD)
        drained++;
    return drained;
}

/* It ends halfway to the next threshold, and leaves a timer the time to tick. */
static void pass_thresholds(int count)
{
    for (int half = 0; half < 2 * count + 1; half++) {
        if (threshold == PAGES)
            fault_pages(PAGES / 2);
        else
            run_instructions(INSTRUCTIONS / 2);
        /*
         * The emulated PMU interrupts for instructions only at an entry to the kernel. If that is
         * a whole period late, the kernel's periods no longer end at the thresholds.
         */
        getppid();
    }
    for (int tick = 0; tick < 3; tick++)
        usleep(3000);
}

static int started(enum use use)
{
    set_tick(ITIMER_REAL, 2 * MILLISECOND);
    const int set = set_of(event);
    if (use == MULTIPLEXED)
        require(PAPI_set_multiplex(set) == PAPI_OK);
    require((use == PROFILE ? PAPI_profil((void *)&samples, sizeof samples, NULL, 2, set,
                                          code_of(event), threshold, PAPI_PROFIL_BUCKET_32)
                            : PAPI_overflow(set, code_of(event), threshold,
                                            use == TIMER ? PAPI_OVERFLOW_FORCE_SW : 0,
                                            count_call)) == PAPI_OK);
    calls = 0;
    samples = 0;
    require(PAPI_start(set) == PAPI_OK);
    return set;
}

static int delivered(void)
{
    return calls + (int)samples;
}

static void overflows_wait_and_come_with_the_unblocking(void **state)
{
    for (enum use use = 0; use < USES; use++) {
        const int set = started(use);
        long long value;
        mask(SIG_BLOCK, GUARD);
        pass_thresholds(5);
        assert_ok(PAPI_read(set, &value));
        assert_int_equal(delivered(), 0);
        mask(SIG_UNBLOCK, GUARD);
        assert_int_equal(delivered(), use == TIMER ? 1 : 5);
        assert_ok(PAPI_stop(set, &value));
        assert_int_equal(value / threshold, 5);
        dispose(set);
    }
}

/* What HPCToolkit does at the end of each thread. It logs any other result than PAPI_OK. */
static void a_guarded_stop_makes_no_calls_then_or_later(void **state)
{
    for (enum use use = 0; use < USES; use++) {
        for (int drains = 0; drains < 2; drains++) {
            const int set = started(use);
            long long value;
            mask(SIG_BLOCK, GUARD);
            pass_thresholds(5);
            assert_ok(PAPI_stop(set, &value));
            assert_int_equal(value / threshold, 5);
            /* One signal at most, so that the kernel's queue never fills. */
            if (drains)
                assert_int_equal(drain(), 1);
            mask(SIG_UNBLOCK, GUARD);
            assert_ok(PAPI_start(set));
            assert_ok(PAPI_stop(set, NULL));
            assert_int_equal(delivered(), 0);
            dispose(set);
        }
    }
}

static void a_drain_only_delays_the_calls(void **state)
{
    const int set = started(HANDLER);
    mask(SIG_BLOCK, GUARD);
    pass_thresholds(2);
    assert_int_equal(drain(), 1);
    pass_thresholds(2);
    assert_int_equal(drain(), 1);
    mask(SIG_UNBLOCK, GUARD);
    assert_int_equal(calls, 0);
    pass_thresholds(1);
    assert_int_equal(calls, 6);
    assert_ok(PAPI_stop(set, NULL));
}

static void calls_wait_for_both_signals(void **state)
{
    const int signals[] = {GUARD, SIGURG};
    for (int first = 0; first < 2; first++) {
        const int set = started(HANDLER);
        mask(SIG_BLOCK, GUARD);
        pass_thresholds(2);
        mask(SIG_BLOCK, SIGURG);
        mask(SIG_UNBLOCK, signals[first]);
        assert_int_equal(calls, 0);
        mask(SIG_UNBLOCK, signals[!first]);
        assert_int_equal(calls, 2);
        assert_ok(PAPI_stop(set, NULL));
        dispose(set);
    }
}

/* An event loop that takes signals only inside ppoll would otherwise never sleep again. */
static void a_wait_that_unblocks_it_gets_the_calls(void **state)
{
    skip_under_thread_sanitizer("it holds a signal back until the wait has ended");
    for (int blocks_both = 0; blocks_both < 2; blocks_both++) {
        const int set = started(HANDLER);
        sigset_t none;
        sigemptyset(&none);
        mask(SIG_BLOCK, GUARD);
        mask(blocks_both ? SIG_BLOCK : SIG_UNBLOCK, SIGURG);
        pass_thresholds(2);
        assert_int_equal(ppoll(NULL, 0, &(struct timespec){.tv_sec = 10}, &none), -1);
        assert_int_equal(calls, 2);
        assert_int_equal(ppoll(NULL, 0, &(struct timespec){.tv_nsec = MILLISECOND}, &none), 0);
        sigprocmask(SIG_SETMASK, &none, NULL);
        assert_ok(PAPI_stop(set, NULL));
        dispose(set);
    }
}

static void work_guarded(void *set)
{
    mask(SIG_BLOCK, GUARD);
    *(int *)set = started(HANDLER);
    pass_thresholds(2);
}

static void a_run_that_was_guarded_throughout_says_so(void **state)
{
    int set;
    in_thread(work_guarded, &set);
    assert_refused(PAPI_stop(set, NULL), PAPI_PARTIAL, "blocked SIGRTMIN+2");
    work_guarded(&set);
    assert_refused(PAPI_stop(set, NULL), PAPI_PARTIAL, "blocked SIGRTMIN+2");
    mask(SIG_UNBLOCK, GUARD);
    assert_int_equal(calls, 0);
}

static void work_unguarded(void *unused)
{
    mask(SIG_UNBLOCK, GUARD);
    const int set = started(HANDLER);
    pass_thresholds(2);
    require(calls == 2 && PAPI_stop(set, NULL) == PAPI_OK);
}

static void it_guards_only_the_thread_that_blocks_it(void **state)
{
    mask(SIG_BLOCK, GUARD);
    in_thread(work_unguarded, NULL);
    mask(SIG_UNBLOCK, GUARD);
}

static void exec_guarded(void *program)
{
    int set;
    sigset_t pending;
    work_guarded(&set);
    require(sigpending(&pending) == 0 && sigismember(&pending, GUARD));
    execl(program, "guard", "unblock", NULL);
    _exit(EXIT_FAILURE);
}

static void the_next_program_survives_the_unblocking(void **state)
{
    in_child(exec_guarded, program_invocation_name);
}

static volatile int own_calls;

static void count_own(int signal)
{
    own_calls++;
}

static void work_with_own_handler(void *unused)
{
    int set;
    signal(GUARD, count_own);
    work_guarded(&set);
    mask(SIG_UNBLOCK, GUARD);
    require(calls == 0 && own_calls == 0);
    pass_thresholds(1);
    raise(GUARD);
    require(calls >= 3 && own_calls == 1);
}

static void a_program_that_handles_it_keeps_it(void **state)
{
    in_child(work_with_own_handler, NULL);
}

static void anothers_signal_still_ends_the_process(void **state)
{
    const pid_t child = fork();
    if (child == 0) {
        int set;
        work_guarded(&set);
        mask(SIG_UNBLOCK, GUARD);
        require(calls == 2);
        kill(getpid(), GUARD);
        _exit(EXIT_SUCCESS);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == GUARD);
}

static void exit_with_whether_guarded(int signal)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    _exit(sigismember(&blocked, GUARD) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void abort_in_region(void *folder)
{
    setenv("PAPI_EVENTS", event, 1);
    setenv("PAPI_OUTPUT_DIRECTORY", folder, 1);
    signal(SIGABRT, exit_with_whether_guarded);
    require(PAPI_hl_region_begin("doomed") == PAPI_OK);
    mask(SIG_BLOCK, GUARD);
    abort();
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    return remove(path);
}

/* The library saves the regions just before the program's handler of SIGABRT. */
static void saving_the_regions_leaves_it_blocked(void **state)
{
    char folder[] = "/tmp/papillon-guard-XXXXXX";
    assert_non_null(mkdtemp(folder));
    in_child(abort_in_region, folder);
    assert_int_equal(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

static volatile int calls_in_nested;

static void work_in_handler(int signal)
{
    pass_thresholds(2);
    calls_in_nested = calls;
}

static void a_handler_whose_mask_has_it_is_guarded(void **state)
{
    skip_under_thread_sanitizer("it blocks all signals in a handler");
    struct sigaction earlier;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = work_in_handler, .sa_mask = only(GUARD)},
              &earlier);
    const int set = started(HANDLER);
    calls_in_nested = -1;
    raise(SIGUSR1);
    assert_int_equal(calls_in_nested, 0);
    assert_int_equal(calls, 2);
    assert_ok(PAPI_stop(set, NULL));
    sigaction(SIGUSR1, &earlier, NULL);
}

static void unblock_and_count_anew(void *set)
{
    mask(SIG_UNBLOCK, GUARD);
    require(calls == 0 && PAPI_stop(*(int *)set, &(long long){0}) == PAPI_ECLOST);
    work_guarded(set);
    mask(SIG_UNBLOCK, GUARD);
    require(calls == 2);
}

static void the_calls_that_wait_at_a_fork_stay_with_the_parent(void **state)
{
    int set;
    work_guarded(&set);
    in_child(unblock_and_count_anew, &set);
    assert_int_equal(calls, 0);
    mask(SIG_UNBLOCK, GUARD);
    assert_true(calls >= 2);
    assert_ok(PAPI_stop(set, NULL));
}

static void blocking_all_signals_only_delays_the_calls(void **state)
{
    sigset_t all, before;
    sigfillset(&all);
    for (enum use use = 0; use < USES; use++) {
        const int set = started(use);
        sigprocmask(SIG_BLOCK, &all, &before);
        pass_thresholds(5);
        assert_int_equal(delivered(), 0);
        sigprocmask(SIG_SETMASK, &before, NULL);
        assert_int_equal(delivered(), use == TIMER ? 1 : 5);
        assert_ok(PAPI_stop(set, NULL));
        dispose(set);
    }
}

static void it_is_left_alone_until_a_thread_blocks_it(void **state)
{
    const int set = started(HANDLER);
    pass_thresholds(2);
    assert_ok(PAPI_stop(set, NULL));
    assert_int_equal(calls, 2);
    assert_ptr_equal(signal(GUARD, SIG_DFL), SIG_DFL);
}

int main(int argc, char **argv)
{
    require(argc == 2);
    if (strcmp(argv[1], "unblock") == 0) {
        mask(SIG_UNBLOCK, GUARD);
        return EXIT_SUCCESS;
    }
    event = argv[1];
    threshold = strcmp(event, "page-faults") == 0 ? PAGES : INSTRUCTIONS;
    if (threshold == PAGES)
        skip_without("page-faults");
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(it_is_left_alone_until_a_thread_blocks_it),
        LIBRARY_TEST(overflows_wait_and_come_with_the_unblocking),
        LIBRARY_TEST(a_guarded_stop_makes_no_calls_then_or_later),
        LIBRARY_TEST(a_drain_only_delays_the_calls),
        LIBRARY_TEST(calls_wait_for_both_signals),
        LIBRARY_TEST(a_wait_that_unblocks_it_gets_the_calls),
        LIBRARY_TEST(a_run_that_was_guarded_throughout_says_so),
        LIBRARY_TEST(it_guards_only_the_thread_that_blocks_it),
        LIBRARY_TEST(a_handler_whose_mask_has_it_is_guarded),
        LIBRARY_TEST(blocking_all_signals_only_delays_the_calls),
        LIBRARY_TEST(the_calls_that_wait_at_a_fork_stay_with_the_parent),
        LIBRARY_TEST(saving_the_regions_leaves_it_blocked),
        LIBRARY_TEST(the_next_program_survives_the_unblocking),
        LIBRARY_TEST(a_program_that_handles_it_keeps_it),
        LIBRARY_TEST(anothers_signal_still_ends_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
