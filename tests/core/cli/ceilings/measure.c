/* A real measurement on this machine, and the signs of a disturbance. No speed is asserted. */
#include <sched.h>
#include <unistd.h>

#include "../mem/recorded_machine.h"
#include "cli/ceilings/ceilings.h"
#include "cli/ceilings/load.h"
#include "cli/ceilings/store.h"
#include "cli/memory/placement.h"
#include "cli/memory/team.h"
#include "system/error.h"

static void check_shape(const struct ceilings *ceilings)
{
    assert_in_range(ceilings->flop_count, 2, MAX_CEILING_WIDTHS);
    assert_int_equal(ceilings->flops[0].bits, 0);
    assert_int_equal(ceilings->flops[1].bits, 128);
#ifdef __x86_64__
    assert_int_equal(ceilings->flops[ceilings->flop_count - 1].bits,
                     __builtin_cpu_supports("avx512f") ? 512
                     : __builtin_cpu_supports("avx")   ? 256
                                                       : 128);
#endif
    assert_in_range(ceilings->level_count, 2, MAX_CEILING_LEVELS);
    assert_string_equal(ceilings->levels[0].name, "L1");
    assert_string_equal(ceilings->levels[ceilings->level_count - 1].name, "memory");
}

static void this_machine_has_ceilings_and_keeps_them(void **state)
{
#if !defined(__x86_64__) && !defined(__aarch64__)
    skip_because("the ceilings have kernels only for x86-64 and arm64");
#endif
    unsetenv("PAPILLON_SYSROOT");
    cpu_set_t before[MEM_MAX_CPUS / CPU_SETSIZE], after[MEM_MAX_CPUS / CPU_SETSIZE];
    assert_int_equal(sched_getaffinity(0, sizeof before, before), 0);
    struct ceilings first, second;
    if (!ceilings_get(2, false, &first))
        fail_msg("%s", error_sentence());
    assert_int_equal(sched_getaffinity(0, sizeof after, after), 0);
    assert_true(CPU_EQUAL_S(sizeof before, before, after));
    assert_int_equal(first.threads, CPU_COUNT_S(sizeof before, before) > 1 ? 2 : 1);
    check_shape(&first);

    /* The file can be given by name, and is refused then if any figure is missing. */
    static struct mem_cpus cpus;
    struct ceilings_store store;
    assert_true(mem_list_cpus(MEM_SPREAD, &cpus));
    ceilings_store_locate(cpus.numbers, first.threads, &store);
    setenv("PAPILLON_CEILINGS", store.path, 1);
    assert_true(ceilings_get(2, false, &second));
    assert_int_equal(second.measured, first.measured);
    assert_int_equal(second.level_count, first.level_count);
    assert_memory_equal(second.levels, first.levels, first.level_count * sizeof *first.levels);
    assert_between(second.flops[1].fma_in_single, first.flops[1].fma_in_single,
                   first.flops[1].fma_in_single);
}

static void doze(struct mem_workspace *workspace, const void *argument)
{
    usleep(200000);
}

static void a_thread_without_its_cpu_shows(void **state)
{
    struct mem_team *team = mem_team_start((int[]){sched_getcpu()}, 1, 4096, false);
    assert_non_null(team);
    mem_team_run(team, doze, NULL);
    assert_between(mem_team_cpu_share(team), 0, 0.5);
    mem_team_stop(team);
}

/* The machine has its real number of CPUs, each of which counts 100 ticks. */
static bool was_high(long busy_ticks, long threads)
{
    const long total = 100 * sysconf(_SC_NPROCESSORS_ONLN);
    char text[128];
    record("cpu  5 5 5 5 5 5 5 5 5 5\ncpu0 1 1 1 1", "proc/stat");
    const struct load earlier = load_read();
    snprintf(text, sizeof text, "cpu  %ld 5 5 5 %ld 5 5 5 999 5\n", 5 + busy_ticks,
             5 + total - busy_ticks);
    record(text, "proc/stat");
    return load_was_high(earlier, (size_t)threads);
}

static void others_on_the_other_cpus_show(void **state)
{
    const long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    assert_false(was_high(100 + 40 * (cpus - 1), 1));
    assert_int_equal(was_high(100 + 60 * (cpus - 1), 1), cpus > 1);
    assert_false(was_high(100 * cpus, cpus));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(this_machine_has_ceilings_and_keeps_them),
        SCRATCH_TEST(a_thread_without_its_cpu_shows),
        SCRATCH_TEST(others_on_the_other_cpus_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
