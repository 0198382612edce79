/*
 * When the ceilings are measured, and what is kept. A stand-in takes the place of the measurement,
 * and of the look at the machine's load, since no test can order a disturbance or an idle machine.
 */
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../mem/recorded_machine.h"
#include "cli/ceilings/ceilings.h"
#include "cli/ceilings/keeping.h"
#include "cli/ceilings/load.h"
#include "cli/ceilings/measure.h"
#include "cli/ceilings/store.h"
#include "cli/memory/placement.h"

enum { RANKS = 6, DAY = 24 * 60 * 60 };

static struct {
    atomic_int begun, under_way, overlaps;
} * measurements;
static double next_rate;
static bool is_disturbed, is_idle, finds_l3;

bool ceilings_measure(const int *cpus, uint32_t threads, struct progress *progress,
                      struct ceilings *ceilings)
{
    *ceilings = (struct ceilings){.threads = threads,
                                  .flops = {{0, next_rate, next_rate, next_rate, next_rate}},
                                  .flop_count = 1,
                                  .levels = {{"L3", 2, 1, next_rate}},
                                  .level_count = 1 + finds_l3,
                                  .measured = time(NULL) + ++measurements->begun,
                                  .was_disturbed = is_disturbed};
    ceilings->levels[finds_l3] = (struct bandwidth_ceiling){"memory", 0, 0, next_rate};
    measurements->overlaps += measurements->under_way++;
    usleep(20000);
    measurements->under_way--;
    return true;
}

bool load_is_low(void)
{
    return is_idle;
}

static struct ceilings got;

/* Returns the rate that the caller gets if a measurement would give this one. */
static int get(double rate, bool measures_again)
{
    next_rate = rate;
    require(ceilings_get(1, measures_again, &got));
    require(got.flops[0].fma_in_double == got.levels[got.level_count - 1].bytes_per_second);
    return (int)got.flops[0].in_double;
}

static const struct ceilings_store *own_store(void)
{
    static struct mem_cpus cpus;
    static struct ceilings_store store;
    require(mem_list_cpus(MEM_SPREAD, &cpus));
    ceilings_store_locate(cpus.numbers, 1, &store);
    return &store;
}

static int begin(void **state)
{
    measurements->begun = measurements->overlaps = 0;
    is_disturbed = is_idle = finds_l3 = false;
    return make_scratch(state);
}

static void they_are_measured_once_unless_asked_again(void **state)
{
    is_idle = true;
    assert_int_equal(get(20, false), 20);
    assert_int_equal(get(30, false), 20);
    assert_int_equal(get(10, true), 10);
    assert_int_equal(get(30, false), 10);
}

static void no_more_threads_run_than_there_are_cpus(void **state)
{
    cpu_set_t allowed[MEM_MAX_CPUS / CPU_SETSIZE];
    assert_int_equal(sched_getaffinity(0, sizeof allowed, allowed), 0);
    next_rate = 1;
    assert_true(ceilings_get(UINT32_MAX, false, &got));
    assert_int_equal(got.threads, CPU_COUNT_S(sizeof allowed, allowed));
}

static void identical_nodes_share_a_file_and_others_do_not(void **state)
{
    record("model name : Alpha\nmodel : 1\ncpu MHz : 1200", "proc/cpuinfo");
    record("MemTotal: 263846412 kB", "proc/meminfo");
    assert_int_equal(get(1, false), 1);
    record("model name : Alpha\nmodel : 2", "proc/cpuinfo");
    assert_int_equal(get(2, false), 2);
    record("model name : \xff\x1b", "proc/cpuinfo");
    assert_int_equal(get(3, false), 3);
    assert_int_equal(get(9, false), 3);
    record("MemTotal: 527846412 kB", "proc/meminfo");
    assert_int_equal(get(4, false), 4);
    record("model name : Alpha\nmodel : 1\ncpu MHz : 3400", "proc/cpuinfo");
    record("MemTotal: 263846100 kB", "proc/meminfo");
    assert_int_equal(get(9, false), 1);
}

static void a_disturbed_measurement_lasts_until_the_machine_is_idle(void **state)
{
    is_disturbed = true;
    assert_int_equal(get(20, false), 20);
    is_disturbed = false;
    assert_int_equal(get(30, false), 20);
    assert_true(got.was_disturbed);
    is_idle = true;
    assert_int_equal(get(30, false), 30);
    assert_false(got.was_disturbed);
}

static void attempts_that_are_all_disturbed_end_with_the_best(void **state)
{
    is_disturbed = is_idle = true;
    assert_int_equal(get(20, false), 20);
    finds_l3 = true;
    assert_int_equal(get(10, false), 20);
    finds_l3 = false;
    assert_int_equal(get(30, false), 30);
    assert_int_equal(get(40, false), 30);
    assert_int_equal(got.level_count, 2);
    assert_true(got.was_disturbed);
    struct ceilings_record kept;
    assert_true(ceilings_store_read(own_store(), &kept));
    assert_false(ceilings_need_retry(&kept, got.measured + DAY - 1));
    assert_true(ceilings_need_retry(&kept, got.measured + DAY));
}

static void a_disturbance_spoils_no_good_measurement(void **state)
{
    assert_int_equal(get(20, false), 20);
    is_disturbed = true;
    assert_int_equal(get(10, true), 20);
    assert_false(got.was_disturbed);
}

static void a_damaged_file_costs_one_measurement(void **state)
{
    assert_int_equal(get(1, false), 1);
    assert_int_equal(truncate(own_store()->path, 200), 0);
    assert_int_equal(get(2, false), 2);
    assert_int_equal(get(3, false), 2);
    assert_true(unlink(own_store()->path) == 0 && mkfifo(own_store()->path, S_IRWXU) == 0);
    assert_int_equal(get(4, false), 4);
    assert_int_equal(get(5, false), 4);
}

static void they_are_given_even_if_they_cannot_be_kept(void **state)
{
    setenv("XDG_CACHE_HOME", record("", "file"), 1);
    assert_int_equal(get(1, false), 1);
    assert_int_equal(get(2, false), 2);
    setenv("XDG_CACHE_HOME", "relative", 1);
    unsetenv("HOME");
    assert_int_equal(get(3, false), 3);
    setenv("HOME", scratch, 1);
    assert_int_equal(get(4, false), 4);
    assert_int_equal(get(5, false), 4);
    assert_non_null(strstr(own_store()->path, "/.cache/papillon/ceilings-"));
}

static void ask_as_ranks(void)
{
    for (int rank = 0; rank < RANKS; rank++)
        if (fork() == 0)
            _exit(get(7, false));
    for (int rank = 0, status; rank < RANKS; rank++)
        assert_true(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 7);
    assert_int_equal(measurements->overlaps, 0);
}

static void ranks_never_measure_against_each_other(void **state)
{
    ask_as_ranks();
    assert_int_equal(measurements->begun, 1);
    setenv("XDG_CACHE_HOME", record("", "file"), 1);
    ask_as_ranks();
    assert_int_equal(measurements->begun, 1 + RANKS);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, begin, remove_scratch)

int main(void)
{
    measurements =
        mmap(NULL, sizeof *measurements, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(measurements != MAP_FAILED);
    const struct CMUnitTest tests[] = {
        STORE_TEST(they_are_measured_once_unless_asked_again),
        STORE_TEST(no_more_threads_run_than_there_are_cpus),
        STORE_TEST(identical_nodes_share_a_file_and_others_do_not),
        STORE_TEST(a_disturbed_measurement_lasts_until_the_machine_is_idle),
        STORE_TEST(attempts_that_are_all_disturbed_end_with_the_best),
        STORE_TEST(a_disturbance_spoils_no_good_measurement),
        STORE_TEST(a_damaged_file_costs_one_measurement),
        STORE_TEST(they_are_given_even_if_they_cannot_be_kept),
        STORE_TEST(ranks_never_measure_against_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
