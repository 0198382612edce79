/* Where threads run, their shares of the caches and the sizes that follow, on made-up machines. */
#include "cli/memory/plan.h"
#include "cli/ui/size.h"
#include "recorded_machine.h"

#define CPU "sys/devices/system/cpu/cpu%d/"

enum { CORES = 8, CPUS = 2 * CORES };

static struct mem_cpus cpus;

static void record_cache(int cpu, int level, const char *size, const char *sharers)
{
    record((char[]){(char)('0' + level), '\0'}, CPU "cache/index%d/level", cpu, level - 1);
    record("Unified", CPU "cache/index%d/type", cpu, level - 1);
    record(size, CPU "cache/index%d/size", cpu, level - 1);
    record(sharers, CPU "cache/index%d/shared_cpu_list", cpu, level - 1);
}

/* Two packages of four cores, whose second threads are CPUs 8 to 15. */
static void record_machine(int cores_to_l3, const char *l3_size)
{
    cpus.count = CPUS;
    for (int cpu = 0; cpu < CPUS; cpu++) {
        const int core = cpu % CORES, first = core - core % cores_to_l3,
                  last = first + cores_to_l3 - 1;
        char siblings[32], neighbours[64];
        snprintf(siblings, sizeof siblings, "%d,%d", core, core + CORES);
        snprintf(neighbours, sizeof neighbours, "%d-%d,%d-%d", first, last, first + CORES,
                 last + CORES);
        record(siblings, CPU "topology/thread_siblings_list", cpu);
        record(core < 4 ? "0" : "1", CPU "topology/physical_package_id", cpu);
        record("", CPU "node%d", cpu, core / 4);
        record_cache(cpu, 1, "48K", siblings);
        record_cache(cpu, 2, "2048K", siblings);
        record_cache(cpu, 3, l3_size, neighbours);
        cpus.numbers[cpu] = cpu;
    }
}

static void cores_come_before_their_siblings(void **state)
{
    record_machine(2, "32768K");
    cpus = (struct mem_cpus){.numbers = {1, 2, 9, 11}, .count = 4};
    assert_true(mem_order_cpus(MEM_PACKED, &cpus));
    assert_int_equal(cpus.core_count, 3);
    const int expected[] = {1, 2, 11, 9};
    assert_memory_equal(cpus.numbers, expected, sizeof expected);
}

static void spread_threads_take_packages_and_caches_in_turn(void **state)
{
    record_machine(2, "32768K");
    assert_true(mem_order_cpus(MEM_SPREAD, &cpus));
    const int expected[CPUS] = {0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15};
    assert_memory_equal(cpus.numbers, expected, sizeof expected);
    const struct mem_spread spread = mem_count_spread(cpus.numbers, 9), counted = {8, 4, 2, 2};
    assert_memory_equal(&spread, &counted, sizeof spread);
}

static void only_those_that_share_a_cache_divide_it(void **state)
{
    record_machine(4, "307200K");
    /* The fifth thread has the second package's L3 to itself. */
    const struct {
        size_t threads;
        uint64_t l2, l3, beyond, max;
    } cases[] = {{1, 2 * MIB, 300 * MIB, 600 * MIB, GIB},
                 {4, 2 * MIB, 75 * MIB, 150 * MIB, 256 * MIB},
                 {5, 2 * MIB, 300 * MIB, 600 * MIB, 768 * MIB},
                 {16, MIB, 300 * MIB / 8, 75 * MIB, 96 * MIB}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct mem_caches caches = mem_read_caches(cpus.numbers, cases[i].threads);
        assert_int_equal(caches.levels[1].share, cases[i].l2);
        assert_int_equal(caches.levels[2].share, cases[i].l3);
        assert_int_equal(mem_beyond_caches(&caches), cases[i].beyond);
        assert_int_equal(mem_default_max(&caches, cases[i].threads), cases[i].max);
    }
}

static void an_l3_for_each_core_is_not_believed(void **state)
{
    record_machine(1, "307200K");
    const struct mem_caches caches = mem_read_caches(cpus.numbers, CORES);
    assert_int_equal(caches.levels[2].share, 300 * MIB / CORES);
}

static void a_guests_threads_may_each_have_a_whole_l3(void **state)
{
    record_machine(CORES, "32768K");
    const struct mem_caches caches = mem_read_caches(cpus.numbers, CORES);
    assert_int_equal(caches.levels[2].share, 4 * MIB);
    assert_int_equal(mem_beyond_caches(&caches), 64 * MIB);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(cores_come_before_their_siblings),
        SCRATCH_TEST(spread_threads_take_packages_and_caches_in_turn),
        SCRATCH_TEST(only_those_that_share_a_cache_divide_it),
        SCRATCH_TEST(an_l3_for_each_core_is_not_believed),
        SCRATCH_TEST(a_guests_threads_may_each_have_a_whole_l3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
