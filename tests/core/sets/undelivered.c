/* An overflow that cannot be delivered makes the stop fail, with its counts. */
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include "overflows.h"
#include "support/testing.h"

enum { PAGES = 100 };
enum use { HANDLER, TIMER, PROFILE, USES };

static int set_for(enum use use)
{
    static unsigned short bucket;
    if (use != PROFILE)
        return watching("page-faults", PAGES, use == TIMER ? PAPI_OVERFLOW_FORCE_SW : 0,
                        count_call);
    const int set = set_of("page-faults");
    require(PAPI_profil(&bucket, sizeof bucket, NULL, 2, set, code_of("page-faults"), PAGES, 0) ==
            PAPI_OK);
    return set;
}

static void mask(int how)
{
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, SIGURG);
    pthread_sigmask(how, &one, NULL);
}

/* Long enough for a timer to tick. */
static void work(void)
{
    fault_pages(5 * PAGES);
    spin_nanoseconds(50000000);
}

static void assert_stop_tells(int set, const char *cause)
{
    long long value = 0;
    int state;
    assert_refused(PAPI_stop(set, &value), PAPI_PARTIAL, cause);
    assert_between(value, 5 * PAGES, 6 * PAGES);
    assert_ok(PAPI_state(set, &state));
    assert_true(state & PAPI_STOPPED);
}

/* A timer of CPU time fires only at a tick that finds the thread running, which load makes rare. */
static void spin_until_pending(void)
{
    enum { MILLISECOND = 1000000, PATIENCE = 5000 };
    sigset_t pending;
    for (int i = 0; i < PATIENCE && !sigpending(&pending) && !sigismember(&pending, SIGURG); i++)
        spin_nanoseconds(MILLISECOND);
}

static void the_signal_is_blocked(void **state)
{
    for (enum use use = 0; use < USES; use++) {
        const int set = set_for(use);
        mask(SIG_BLOCK);
        assert_ok(PAPI_start(set));
        work();
        spin_until_pending();
        assert_stop_tells(set, "blocks SIGURG");
        mask(SIG_UNBLOCK);
    }
}

static void it_is_blocked_only_while_nothing_overflows(void **state)
{
    const int set = watching("page-faults", 4 * PAGES, 0, count_call);
    calls = 0;
    mask(SIG_BLOCK);
    assert_ok(PAPI_start(set));
    mask(SIG_UNBLOCK);
    work();
    mask(SIG_BLOCK);
    assert_ok(PAPI_stop(set, NULL));
    mask(SIG_UNBLOCK);
    assert_int_equal(calls, 1);
}

static void start_blocked(void *set)
{
    mask(SIG_BLOCK);
    require(PAPI_start(*(int *)set) == PAPI_OK);
    work();
}

static void another_thread_blocked_it(void **state)
{
    int set = set_for(HANDLER);
    in_thread(start_blocked, &set);
    assert_stop_tells(set, "blocks SIGURG");
}

static struct sigaction replaced;
static atomic_int own_calls;

static void swallow(int signal, siginfo_t *info, void *context)
{
    own_calls++;
}

static void pass_on(int signal, siginfo_t *info, void *context)
{
    replaced.sa_sigaction(signal, info, context);
}

static void its_handler_is_replaced(void **state)
{
    const struct sigaction actions[] = {{.sa_sigaction = swallow, .sa_flags = SA_SIGINFO},
                                        {.sa_handler = SIG_IGN}};
    for (enum use use = 0; use < USES; use++) {
        for (size_t i = 0; i < COUNT_OF(actions); i++) {
            const int set = set_for(use);
            assert_ok(PAPI_start(set));
            sigaction(SIGURG, &actions[i], NULL);
            work();
            assert_stop_tells(set, "replaced the handler");
        }
    }
}

static void the_new_handler_passes_it_on(void **state)
{
    const int set = set_for(HANDLER);
    calls = 0;
    assert_ok(PAPI_start(set));
    sigaction(SIGURG, &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO},
              &replaced);
    work();
    assert_ok(PAPI_stop(set, NULL));
    assert_int_equal(calls, 5);
}

static void the_programs_own_descriptor_still_reaches_its_handler(void **state)
{
    sigaction(SIGURG, &(struct sigaction){.sa_sigaction = swallow, .sa_flags = SA_SIGINFO}, NULL);
    own_calls = 0;
    assert_ok(PAPI_start(set_for(HANDLER)));
    work();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(fcntl(ends[0], F_SETOWN, getpid()) | fcntl(ends[0], F_SETSIG, SIGURG) |
                         fcntl(ends[0], F_SETFL, O_ASYNC),
                     0);
    assert_int_equal(write(ends[1], "", 1), 1);
    assert_int_equal(own_calls, 1);
    close(ends[0]);
    close(ends[1]);
}

int main(void)
{
    skip_without("page-faults");
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(the_signal_is_blocked),
        LIBRARY_TEST(it_is_blocked_only_while_nothing_overflows),
        LIBRARY_TEST(another_thread_blocked_it),
        LIBRARY_TEST(its_handler_is_replaced),
        LIBRARY_TEST(the_new_handler_passes_it_on),
        LIBRARY_TEST(the_programs_own_descriptor_still_reaches_its_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
