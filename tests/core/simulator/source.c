/* The simulated source beside the rest of the library: labels, refusals, and what it leaves out. */
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "sources/sim/request_code.h"
#include "support/testing.h"
#include "support/workloads.h"

/* Arguments, a call, a jump through the PLT and a check of the result. */
enum { INSTRUCTIONS_PER_CALL = 12 };

static void the_librarys_work_is_not_counted(void **state)
{
    const int set = set_of("PAPI_TOT_INS", "PAPI_FP_OPS", "PAPI_L1_DCM");
    long long values[3];
    for (int warm = 0; warm < 2; warm++) {
        assert_ok(PAPI_start(set));
        assert_ok(PAPI_stop(set, values));
        assert_between(values[0], 1, INSTRUCTIONS_PER_CALL);
    }

    /* These allocate, format, lock, make system calls and divide, much of it in the C library. */
    enum { CALLS = 7 };
    int other = PAPI_NULL;
    PAPI_event_info_t info;
    double shares[3];
    assert_ok(PAPI_start(set));
    assert_ok(PAPI_create_eventset(&other));
    assert_ok(PAPI_add_named_event(other, "sim::FP_OPERATIONS:FMA"));
    assert_result(PAPI_add_named_event(other, "PAPI_TOT_INZ"), PAPI_ENOEVNT);
    assert_ok(PAPI_get_event_info(PAPI_L1_DCH, &info));
    assert_ok(papillon_coverage(set, shares));
    assert_ok(PAPI_read(set, values));
    assert_ok(PAPI_stop(set, values));
    assert_between(values[0], CALLS, CALLS * INSTRUCTIONS_PER_CALL);
    assert_int_equal(values[1], 0);
    assert_between(values[2], 0, 2 * CALLS);
}

enum { HANDLER_WORK = 100000, SIGNALS = 20 };
static volatile sig_atomic_t handled;

static void work_in_handler(int number)
{
    run_instructions(HANDLER_WORK);
    handled++;
}

/* Nearly all of the loop's time is spent inside the library, so that is where the signals land. */
static void a_handler_that_interrupts_the_library_is_counted(void **state)
{
    const int set = set_of("PAPI_TOT_INS");
    long long count;
    long long calls = 0;
    signal(SIGALRM, work_in_handler);
    assert_ok(PAPI_start(set));
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
    for (int code; handled < SIGNALS; calls++)
        PAPI_event_name_to_code("PAPI_REF_CYC", &code);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_ok(PAPI_stop(set, &count));
    assert_between(count - (long long)handled * HANDLER_WORK, calls,
                   calls * INSTRUCTIONS_PER_CALL + 100LL * handled);
}

enum { LINES = 64, LINE_SIZE = 64 };
static _Alignas(LINE_SIZE) volatile char lines[LINES][LINE_SIZE];
static atomic_bool lines_are_warm;

static void read_lines(void)
{
    for (int line = 0; line < LINES; line++)
        (void)lines[line][0];
}

static void *warm_lines_and_stay(void *may_end)
{
    read_lines();
    lines_are_warm = true;
    while (!*(atomic_bool *)may_end)
        sched_yield();
    return NULL;
}

static void a_thread_does_not_hit_in_anothers_first_level_cache(void **state)
{
    const int set = set_of("PAPI_L1_DCM");
    pthread_t other;
    atomic_bool may_end = false;
    long long before, after;
    assert_ok(PAPI_start(set));
    assert_int_equal(pthread_create(&other, NULL, warm_lines_and_stay, &may_end), 0);
    while (!lines_are_warm)
        sched_yield();
    require(PAPI_read(set, &before) == PAPI_OK);
    read_lines();
    require(PAPI_read(set, &after) == PAPI_OK);
    may_end = true;
    assert_int_equal(pthread_join(other, NULL), 0);
    assert_between(after - before, LINES, LINES + 16);
}

static char *guarded;

static void unguard(int number)
{
    mprotect(guarded, 1, PROT_READ | PROT_WRITE);
}

/* Only in the later rounds does no translation come between the work and the fault. */
static void a_program_can_resume_after_a_fault(void **state)
{
    signal(SIGSEGV, unguard);
    const int set = set_of("PAPI_TOT_INS");
    for (int round = 0; round < 4; round++) {
        long long count;
        guarded = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_ok(PAPI_start(set));
        run_instructions(HANDLER_WORK);
        __asm__ volatile("mov $42, %%eax; mov %%al, (%0); xor %%eax, %%eax" ::"r"(guarded)
                         : "rax", "memory");
        assert_ok(PAPI_stop(set, &count));
        assert_int_equal(*guarded, 42);
        assert_between(count, HANDLER_WORK, HANDLER_WORK + 100);
    }
}

/* In the first round, the simulator also takes faults of its own to translate the code. */
static void software_events_count_beside_simulated_ones(void **state)
{
    enum { PAGES = 500, WORK = 10000000 };
    const int set = set_of("page-faults", "PAPI_TOT_INS", "task-clock");
    long long values[3];
    for (int warm = 0; warm < 2; warm++) {
        assert_ok(PAPI_start(set));
        fault_pages(PAGES);
        run_instructions(WORK);
        assert_ok(PAPI_stop(set, values));
    }
    assert_between(values[0], PAGES, PAGES + 20);
    assert_between(values[1], WORK, WORK + 20 * PAGES);
    assert_true(values[2] > 0);
}

static void arithmetic_is_the_cpus_own(void **state)
{
    volatile double wide = 1 + 0x1p-30;
    volatile long double extended = 1;
    assert_true(fma(wide, wide, -1 - 0x1p-29) == 0x1p-60);
    assert_true(extended + 0x1p-63L > 1);

    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_UPWARD);
    volatile double rounded = wide + 0x1p-80;
    fesetround(FE_TONEAREST);
    assert_true(rounded > wide && fetestexcept(FE_INEXACT));
}

static char *guarded_page;

static void lift_guard(int number)
{
    mprotect(guarded_page, 4096, PROT_READ | PROT_WRITE);
}

static void a_fault_in_a_loop_adds_no_branch(void **state)
{
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    guarded_page = pages + 4096;
    signal(SIGSEGV, lift_guard);
    const int set = set_of("PAPI_BR_NTK");
    for (int before_fault = 10; before_fault < 18; before_fault++) {
        long long counts[2];
        for (int faults = 0; faults < 2; faults++) {
            mprotect(guarded_page, 4096, faults ? PROT_NONE : PROT_READ | PROT_WRITE);
            char *next = guarded_page - before_fault;
            long left = 100;
            PAPI_start(set);
            __asm__ volatile("jmp 1f; 1: movb $1, (%1); inc %1; dec %0; jnz 1b"
                             : "+r"(left), "+r"(next)
                             :
                             : "memory", "cc");
            PAPI_stop(set, &counts[faults]);
        }
        /* The loop's exit, and the C library's check that mprotect succeeded. */
        assert_true(counts[0] == 1 && counts[1] <= 2);
    }
}

static void every_event_says_what_it_is(void **state)
{
    static const struct {
        const char *name;
        int kind;
        const char *label;
    } events[] = {
        {"PAPI_FP_OPS", PAPILLON_KIND_SIMULATED, "(simulated exactly)"},
        {"sim::BRANCHES:TAKEN", PAPILLON_KIND_SIMULATED, "(simulated exactly)"},
        {"PAPI_TOT_CYC", PAPILLON_KIND_MODELLED, "(modelled)"},
        {"sim::CYCLES", PAPILLON_KIND_MODELLED, "(modelled)"},
        {"PAPI_BR_PRC", PAPILLON_KIND_MODELLED, "(modelled)"},
    };
    PAPI_event_info_t info;
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        assert_int_equal(papillon_event_kind(code_of(events[i].name)), events[i].kind);
        assert_ok(PAPI_get_event_info(code_of(events[i].name), &info));
        assert_non_null(strstr(info.short_descr, events[i].label));
        assert_non_null(strstr(info.long_descr, events[i].label));
    }
    assert_int_equal(papillon_event_kind(code_of("page-faults")), PAPILLON_KIND_SOFTWARE);
    assert_ok(PAPI_get_event_info(code_of("page-faults"), &info));
    assert_null(strstr(info.long_descr, "simulated"));

    papillon_machine_t machine;
    assert_ok(papillon_get_machine(&machine, sizeof machine));
    assert_int_equal(machine.simulated, 1);
}

static void what_would_mislead_is_refused(void **state)
{
    assert_refused(PAPI_query_named_event("cache-misses"), PAPI_ENOEVNT, "measure the simulator");
    assert_refused(PAPI_query_named_event("mem:0x400000:x"), PAPI_ENOEVNT, "translation");
    assert_refused(PAPI_query_event(PAPI_TLB_IM), PAPI_ENOEVNT, "no TLB for instructions");
    assert_refused(PAPI_query_named_event("sim::LOADS:WIDE"), PAPI_EATTR, "WIDE");
    assert_refused(PAPI_query_named_event("sim::FP_OPERATIONS:X87:256"), PAPI_ECOMBO, "exclude");
    assert_refused(PAPI_query_named_event("sim::LOAD"), PAPI_ENOEVNT, "sim::LOADS");

    int set = PAPI_NULL;
    assert_ok(PAPI_set_domain(PAPI_DOM_KERNEL));
    assert_ok(PAPI_create_eventset(&set));
    assert_refused(PAPI_add_event(set, PAPI_TOT_INS), PAPI_EINVAL_DOM, "user mode only");
    set = PAPI_NULL;
    assert_ok(PAPI_set_domain(PAPI_DOM_ALL));
    assert_ok(PAPI_set_granularity(PAPI_GRN_SYS));
    assert_ok(PAPI_create_eventset(&set));
    assert_refused(PAPI_add_event(set, PAPI_TOT_INS), PAPI_ENOSUPP, "PAPI_GRN_THR");
}

/* As a statically linked program does. That of release 0.1.0 wants to hear 2. */
static uintptr_t greet_with_version(uintptr_t version)
{
    return request_send(SIM_REQUEST_GREET, version, 0, 0, 0);
}

static void the_last_release_is_served_and_a_later_one_is_not(void **state)
{
    assert_int_equal(greet_with_version(2), 2);
    assert_int_equal(greet_with_version(SIM_PROTOCOL_VERSION + 1), SIM_PROTOCOL_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(a_program_can_resume_after_a_fault),
        LIBRARY_TEST(a_fault_in_a_loop_adds_no_branch),
        LIBRARY_TEST(the_librarys_work_is_not_counted),
        LIBRARY_TEST(a_handler_that_interrupts_the_library_is_counted),
        LIBRARY_TEST(a_thread_does_not_hit_in_anothers_first_level_cache),
        LIBRARY_TEST(software_events_count_beside_simulated_ones),
        LIBRARY_TEST(arithmetic_is_the_cpus_own),
        LIBRARY_TEST(every_event_says_what_it_is),
        LIBRARY_TEST(what_would_mislead_is_refused),
        LIBRARY_TEST(the_last_release_is_served_and_a_later_one_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
