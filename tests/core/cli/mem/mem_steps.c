/* The finding of cache steps, on curves computed from machines of known shape. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/memory/steps.h"
#include "cli/ui/size.h"
#include "support/testing.h"

enum { MAX_POINTS = 48, CACHES = 3 };

struct machine {
    double capacities[CACHES]; /* KiB that it really has; 0 ends the list */
    double latencies[CACHES + 1];
    double softness; /* 0 if one line too many makes all miss; at 1, all that fits still hits */
    double tlb_reach, tlb_cost;
};

static const struct machine sharp = {{32, 512, 32768}, {1.3, 3.9, 15, 110}, 0, 0, 0};
#define REPORT(l1, l2, l3)                                                                         \
    {                                                                                              \
        {{1, l1, l1}, {2, l2, l2}, {3, l3, l3}}, CACHES, 64                                        \
    }
static const struct mem_caches reported = REPORT(32 * KIB, 512 * KIB, 32 * MIB);
static const struct mem_caches zen = REPORT(48 * KIB, MIB, 32 * MIB);
static const struct mem_caches rapids = REPORT(48 * KIB, 2 * MIB, 300 * MIB);

static uint64_t sizes[MAX_POINTS];
static double latencies[MAX_POINTS];
static struct mem_level levels[MEM_MAX_LEVELS];
static unsigned short seed[3];

static double latency_of(const struct machine *machine, double kib)
{
    double latency = machine->latencies[0];
    for (size_t i = 0; i < CACHES && machine->capacities[i]; i++)
        if (kib > machine->capacities[i]) {
            const double hits =
                machine->softness ? pow(machine->capacities[i] / kib, 1 / machine->softness) : 0;
            latency += (1 - hits) * (machine->latencies[i + 1] - machine->latencies[i]);
        }
    return latency + machine->tlb_cost * fmax(0, 1 - machine->tlb_reach / kib);
}

static double memory_latency_of(const struct machine *machine)
{
    size_t count = 0;
    while (count < CACHES && machine->capacities[count])
        count++;
    return machine->latencies[count];
}

static struct mem_curve curve_of(const struct machine *machine, uint64_t min, uint64_t max)
{
    size_t count = 0;
    for (uint64_t size = min; size <= max; size += size & (size - 1) ? size / 3 : size / 2) {
        sizes[count] = size;
        latencies[count++] = latency_of(machine, (double)size / KIB);
    }
    return (struct mem_curve){sizes, latencies, count, memory_latency_of(machine)};
}

static const char *levels_of(struct mem_curve curve, const struct mem_caches *caches)
{
    static char text[256];
    const size_t count = mem_find_levels(curve, caches, levels);
    int used = 0;
    for (size_t i = 0; i < count; i++)
        used += sprintf(text + used, "%s%s%s%s", i ? " " : "", levels[i].name,
                        levels[i].found ? "=" : "",
                        levels[i].found ? size_name(levels[i].found).text : "");
    return text;
}

static const char *whole(struct machine machine)
{
    return levels_of(curve_of(&machine, KIB, GIB), &reported);
}

static void sharp_and_soft_steps_are_found(void **state)
{
    assert_string_equal(whole(sharp), "L1=32K L2=512K L3=32M memory");
    struct machine soft = sharp;
    soft.softness = 0.3;
    assert_string_equal(whole(soft), "L1=32K L2=512K L3=32M memory");
    soft.softness = 0.8;
    assert_string_equal(whole(soft), "L1=48K L2=768K L3=48M memory");
}

static void sizes_come_from_the_curve_and_not_from_the_system(void **state)
{
    assert_string_equal(whole((struct machine){{48, 640, 6144}, {1, 3, 20, 150}, 0, 0, 0}),
                        "L1=48K L2=512K L3=6M memory");
    assert_string_equal(whole((struct machine){{32, 4096}, {1, 12, 90}, 0, 0, 0}),
                        "L1=32K L3=4M memory");
    assert_string_equal(whole((struct machine){{0}, {1}, 0, 0, 0}), "memory");
    assert_string_equal(levels_of(curve_of(&sharp, KIB, GIB), &(struct mem_caches){0}),
                        "?=32K ?=512K ?=32M memory");
}

static void a_tlb_is_no_cache(void **state)
{
    struct machine machine = sharp;
    machine.tlb_reach = 128;
    machine.tlb_cost = 2.2;
    assert_string_equal(whole(machine), "L1=32K L2=512K L3=32M memory");
    machine.tlb_reach = 6144;
    machine.tlb_cost = 12;
    assert_string_equal(whole(machine), "L1=32K L2=512K L3=32M memory");
    machine.tlb_reach = 131072;
    machine.tlb_cost = 80;
    assert_string_equal(whole(machine), "L1=32K L2=512K L3=32M memory");
}

static void a_curve_may_begin_and_end_anywhere(void **state)
{
    assert_string_equal(levels_of(curve_of(&sharp, 32 * KIB, 4 * MIB), &reported),
                        "L1=32K L2=512K L3");
    assert_string_equal(levels_of(curve_of(&sharp, 64 * KIB, 48 * MIB), &reported),
                        "L2=512K L3=32M ?");
    assert_string_equal(levels_of(curve_of(&sharp, KIB, 16 * KIB), &reported), "L1");
    assert_string_equal(levels_of(curve_of(&sharp, 64 * KIB, 64 * KIB), &reported), "L2");
}

static void noise_and_spikes_change_nothing(void **state)
{
    for (int run = 0; run < 2000; run++) {
        const struct mem_curve curve = curve_of(&sharp, KIB, GIB);
        for (size_t i = 0; i < curve.count; i++)
            latencies[i] *= 1 + 0.15 * erand48(seed);
        /* A spike next to a step would move it, and rightly. */
        const size_t spike = (size_t)(erand48(seed) * (double)(curve.count - 1));
        if (latencies[spike + 1] < 2 * latencies[spike])
            latencies[spike] *= 10;
        assert_string_equal(levels_of(curve, &reported), "L1=32K L2=512K L3=32M memory");
        for (size_t i = 0; i <= CACHES; i++)
            assert_true(latencies[levels[i].point] < 1.2 * sharp.latencies[i]);
    }
}

static void any_curve_gives_levels_in_order(void **state)
{
    for (int run = 0; run < 2000; run++) {
        struct mem_curve curve = curve_of(&sharp, KIB, KIB << run % 21);
        for (size_t i = 1; i < curve.count; i++)
            latencies[i] = latencies[i - 1] * (0.9 + 4 * pow(erand48(seed), 1 + run % 7));
        curve.memory_latency = latencies[curve.count - 1] * 2 * erand48(seed);
        const size_t count = mem_find_levels(curve, run % 2 ? &reported : &rapids, levels);
        assert_in_range(count, 1, MEM_MAX_LEVELS);
        assert_int_equal(levels[count - 1].found, 0);
        for (size_t i = 0; i + 1 < count; i++)
            assert_in_range(levels[i].found, levels[i].at, levels[i + 1].at - 1);
        for (size_t i = 0; i < count; i++)
            if (levels[i].reported)
                assert_in_range(levels[i].at, KIB, levels[i].reported->size);
            else if (strcmp(levels[i].name, "?") != 0)
                assert_true(i + 1 == count && levels[i].at >= (run % 2 ? 64 : 600) * MIB);
    }
}

/* One thread of a Zen 5 guest, from 1K to 256M. Its L3 rises too steeply for a plateau. */
static void a_recorded_guest_has_its_l2_and_l3(void **state)
{
    static const double recorded[] = {
        1.17,   1.17,   1.17,   1.17,   1.17,   1.17,   1.17,   1.17,   1.17,   1.17,
        1.17,   1.23,   4.12,   4.12,   4.12,   4.13,   4.13,   4.12,   4.1,    4.04,
        6.32,   17.9,   17.88,  23.85,  27.3,   40.21,  158.04, 158.32, 155.01, 149.94,
        168.41, 178.33, 167.55, 173.06, 189.41, 235.67, 252.02};
    const struct mem_curve curve = curve_of(&sharp, KIB, 256 * MIB);
    assert_int_equal(curve.count, COUNT_OF(recorded));
    memcpy(latencies, recorded, sizeof recorded);
    assert_string_equal(levels_of(curve, &zen), "L1=48K L2=1M L3=6M memory");
    assert_in_range(levels[2].at, 2 * MIB, 4 * MIB);
    assert_int_equal(levels[3].at, 128 * MIB);
    /* Other guests may take the cache whenever one size has its turn. */
    latencies[levels[2].point] = 141;
    assert_string_equal(levels_of(curve, &zen), "L1=48K L2=1M L3=6M memory");
    assert_between(latencies[levels[2].point], 17, 28);
}

static struct machine rapids_guest(double l3_kib, double softness)
{
    return (struct machine){{48, 2048, l3_kib}, {1.7, 5.4, 33, 130}, softness, 0, 0};
}

static const char *guest(struct machine machine, uint64_t min, uint64_t max)
{
    return levels_of(curve_of(&machine, min, max), &rapids);
}

static void a_small_part_of_l3_is_l3(void **state)
{
    assert_string_equal(guest(rapids_guest(3072, 0), KIB, 768 * MIB), "L1=48K L2=2M L3=3M memory");
    assert_int_equal(levels[2].at, 3 * MIB);
    assert_string_equal(guest(rapids_guest(6144, 0.4), KIB, 768 * MIB),
                        "L1=48K L2=2M L3=6M memory");
    assert_int_equal(levels[3].at, 768 * MIB);
}

static void no_part_of_l3_is_no_l3(void **state)
{
    struct machine machine = {{48, 2048}, {1.7, 5.4, 130}, 0, 0, 0};
    assert_string_equal(guest(machine, KIB, 768 * MIB), "L1=48K L2=2M memory");
    /* Not even if L2 keeps all that it can of a larger set. */
    machine.softness = 1;
    assert_string_equal(guest(machine, KIB, 768 * MIB), "L1=64K L2=3M memory");
}

static void page_walks_make_no_level(void **state)
{
    struct mem_curve curve =
        curve_of(&(struct machine){{48, 2048, 16384}, {1.7, 5.4, 33, 130}, 0, 0, 0}, KIB, GIB);
    for (size_t i = 0; i < curve.count; i++)
        latencies[i] += sizes[i] > 192 * MIB ? 200 : sizes[i] > 256 * KIB ? 6 : 0;
    assert_string_equal(levels_of(curve, &rapids), "L1=48K L2=2M L3=16M memory");
    assert_in_range(levels[1].at, 64 * KIB, 256 * KIB);
}

static void memory_within_the_reported_l3_has_no_name(void **state)
{
    const struct machine machine = rapids_guest(4096, 0);
    assert_string_equal(guest(machine, KIB, 256 * MIB), "L1=48K L2=2M L3=4M ?");
    assert_true(levels[3].is_slow_as_memory);
    assert_string_equal(guest(machine, 16 * MIB, 256 * MIB), "?");
    assert_string_equal(guest(machine, 16 * MIB, 768 * MIB), "memory");
    assert_string_equal(
        guest((struct machine){{48, 2048}, {1.7, 5.4, 130}, 0, 0, 0}, KIB, 64 * MIB),
        "L1=48K L2=2M ?");
}

static void threads_divide_a_shared_cache(void **state)
{
    struct mem_caches caches = rapids;
    const struct machine machine = rapids_guest(4096, 0);
    caches.levels[2].share = 300 * MIB / 16;
    assert_string_equal(levels_of(curve_of(&machine, KIB, 64 * MIB), &caches),
                        "L1=48K L2=2M L3=4M memory");
    /* Four cores to an L2: their L3 begins well within its reported size. */
    caches.levels[1].share = 512 * KIB;
    assert_string_equal(
        levels_of(curve_of(&(struct machine){{48, 512, 2048}, {1.7, 5.4, 33, 130}, 0, 0, 0}, KIB,
                           64 * MIB),
                  &caches),
        "L1=48K L2=512K L3=2M memory");
}

static void a_cache_that_is_reported_wrongly_is_not_memory(void **state)
{
    struct mem_caches caches = reported;
    caches.count = 2;
    assert_string_equal(levels_of(curve_of(&sharp, KIB, 16 * MIB), &caches), "L1=32K L2=512K ?");
    assert_string_equal(levels_of(curve_of(&sharp, KIB, GIB), &caches),
                        "L1=32K L2=512K ?=32M memory");
    const struct machine machine = rapids_guest(98304, 0);
    assert_string_equal(levels_of(curve_of(&machine, KIB, 256 * MIB), &reported),
                        "L1=48K L2=2M L3=96M memory");
    assert_true(levels[3].at > 96 * MIB);
}

static void sizes_may_be_sparse_or_dense(void **state)
{
    struct machine machine = sharp;
    machine.softness = 0.3;
    size_t count = 0;
    for (uint64_t size = 4 * KIB; size <= GIB; size *= 8, count++)
        latencies[count] = latency_of(&machine, (double)(sizes[count] = size) / KIB);
    assert_string_equal(levels_of((struct mem_curve){sizes, latencies, count, 110}, &reported),
                        "L1=32K L2=256K L3=16M memory");
    for (count = 0; count < MAX_POINTS; count++)
        latencies[count] =
            latency_of(&machine, (double)(sizes[count] = (count + 1) * 64 * KIB) / KIB);
    assert_string_equal(levels_of((struct mem_curve){sizes, latencies, count, 110}, &reported),
                        "L2=576K L3");
    assert_true(levels[1].at > MIB);
}

static double between(double least, double most)
{
    return least * pow(most / least, erand48(seed));
}

/*
 * Small pages of the host blur it twice: they outgrow the TLB, and fill L2's sets unevenly. Page
 * walks that made L3 nearly as slow as memory would leave nothing to tell the two apart by.
 */
static struct machine random_guest(void)
{
    return (struct machine){{48, between(1400, 2048), between(6144, 65536)},
                            {between(1.3, 2), between(5, 7), between(25, 36), between(120, 170)},
                            between(0.05, 0.7),
                            between(4096, 16384),
                            between(5, 35)};
}

static struct mem_curve noisy_curve_of(const struct machine *machine, uint64_t min, uint64_t max)
{
    struct mem_curve curve = curve_of(machine, min, max);
    for (size_t i = 0; i < curve.count; i++)
        latencies[i] *= between(1, 1.15);
    curve.memory_latency *= between(0.9, 1.15);
    return curve;
}

/* Each figure comes from a size beyond the cache above, and at most on the way out of its own. */
static void assert_rightly_named(const struct machine *machine, const struct mem_level *level)
{
    const double kib = (double)level->at / KIB;
    if (level->reported) {
        const int index = level->reported->level - 1;
        assert_between(kib, index ? machine->capacities[index - 1] : 0,
                       2 * machine->capacities[index]);
    } else if (strcmp(level->name, "memory") == 0) {
        assert_true(level->at >= 600 * MIB);
    }
}

static void blurred_guests_have_all_their_levels(void **state)
{
    for (int run = 0; run < 20000; run++) {
        const struct machine machine = random_guest();
        const struct mem_curve curve = noisy_curve_of(&machine, KIB, 768 * MIB);
        assert_int_equal(mem_find_levels(curve, &rapids, levels), CACHES + 1);
        for (size_t i = 0; i < CACHES; i++) {
            assert_ptr_equal(levels[i].reported, &rapids.levels[i]);
            assert_rightly_named(&machine, &levels[i]);
            /* Page walks can bring the latency half way to the next level early. */
            assert_between((double)levels[i].found / KIB, machine.capacities[i] / 4,
                           i == 1 ? 3072 : 2 * machine.capacities[i]);
        }
        assert_string_equal(levels[CACHES].name, "memory");
        assert_rightly_named(&machine, &levels[CACHES]);
    }
}

static void no_range_or_spike_misnames_a_level(void **state)
{
    for (int run = 0; run < 20000; run++) {
        const struct machine machine = random_guest();
        const uint64_t min = KIB << run % 17;
        const struct mem_curve curve =
            noisy_curve_of(&machine, min, (uint64_t)between(8.0 * (double)min, GIB));
        latencies[(size_t)(erand48(seed) * (double)curve.count)] *= between(1, 10);
        const size_t count = mem_find_levels(curve, &rapids, levels);
        for (size_t i = 0; i < count; i++)
            assert_rightly_named(&machine, &levels[i]);
    }
}

int main(void)
{
    seed[1] = (unsigned short)test_seed();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharp_and_soft_steps_are_found),
        cmocka_unit_test(sizes_come_from_the_curve_and_not_from_the_system),
        cmocka_unit_test(a_tlb_is_no_cache),
        cmocka_unit_test(a_curve_may_begin_and_end_anywhere),
        cmocka_unit_test(noise_and_spikes_change_nothing),
        cmocka_unit_test(any_curve_gives_levels_in_order),
        cmocka_unit_test(a_recorded_guest_has_its_l2_and_l3),
        cmocka_unit_test(a_small_part_of_l3_is_l3),
        cmocka_unit_test(no_part_of_l3_is_no_l3),
        cmocka_unit_test(page_walks_make_no_level),
        cmocka_unit_test(memory_within_the_reported_l3_has_no_name),
        cmocka_unit_test(threads_divide_a_shared_cache),
        cmocka_unit_test(a_cache_that_is_reported_wrongly_is_not_memory),
        cmocka_unit_test(sizes_may_be_sparse_or_dense),
        cmocka_unit_test(blurred_guests_have_all_their_levels),
        cmocka_unit_test(no_range_or_spike_misnames_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
