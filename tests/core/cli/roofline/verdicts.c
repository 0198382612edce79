/* Bounds and verdicts for work, times and ceilings that are made up. */
#include <math.h>
#include <string.h>

#include "cli/commands/roofline/judging.h"
#include "cli/commands/roofline/verdict.h"
#include "support/testing.h"

#define G 1e9

static const struct ceilings ceilings = {
    .threads = 1,
    .flops = {{0, 15 * G, 15 * G, 10 * G, 10 * G}, {256, 120 * G, 60 * G, 80 * G, 40 * G}},
    .flop_count = 2,
    .levels = {{"L1", .bytes_per_second = 200 * G},
               {"L2", .bytes_per_second = 100 * G},
               {"memory", .bytes_per_second = 10 * G}},
    .level_count = 3};

/* 10^9 rounds of a loop of FMAs. The traffic is in bytes for each round. */
static struct kernel loop(enum flop_width width, double fmas, double accesses, double beyond_l1,
                          double beyond_l2)
{
    const double lanes = width == FLOPS_SCALAR ? 1 : 4;
    struct kernel kernel = {.samples = 1000, .ceilings = &ceilings, .work.knows_widths = true};
    double *measures = kernel.work.measures;
    measures[FMA_FLOPS] = kernel.work.flops[FLOPS_DOUBLE][width] = 2 * fmas * lanes * G;
    measures[FP_INSTRUCTIONS] = fmas * G;
    measures[ACCESSES] = accesses * G;
    measures[INSTRUCTIONS] = (fmas + accesses + 2) * G;
    measures[ACCESSED_BYTES] = 8 * accesses * lanes * G;
    measures[BYTES_BEYOND_L1] = beyond_l1 * G;
    measures[BYTES_BEYOND_L2] = beyond_l2 * G;
    return kernel;
}

static void expect_verdict(struct kernel kernel, double seconds, const char *bound,
                           const char *words)
{
    kernel.seconds = seconds;
    kernel.bounds = bounds_of(&kernel.work, &ceilings);
    const struct verdict verdict = verdict_on(&kernel);
    assert_string_equal(bounds_name(&kernel.bounds, &ceilings), bound);
    if (!strstr(verdict.text, words))
        fail_msg("\"%s\" is not in \"%s\"", words, verdict.text);
}

static void the_resource_that_needs_most_time_is_the_bound(void **state)
{
    (void)state;
    expect_verdict(loop(FLOPS_256, 1, 3, 0, 0), 0.6, "L1",
                   "Bound by L1: it moves 160 GB/s, 80% of the bandwidth of 200 GB/s.");
    expect_verdict(loop(FLOPS_256, 1, 3, 128, 0), 1.6, "L2", "80% of the bandwidth of 100 GB/s");
    expect_verdict(loop(FLOPS_256, 1, 3, 128, 128), 16, "memory", "must move fewer bytes");
    expect_verdict(loop(FLOPS_256, 10, 3, 128, 16), 2.5, "compute",
                   "32.0 Gflop/s is 80% of 40.0 Gflop/s, the peak for its mix of 256-bit");
    expect_verdict(loop(FLOPS_SCALAR, 0, 1, 16, 16), 2, "memory", "does no flops and moves 8.00");
    expect_verdict(loop(FLOPS_SCALAR, 0, 0, 0, 0), 1, "L1", "under 1%");
}

static void narrow_code_is_told_to_vectorise(void **state)
{
    (void)state;
    expect_verdict(loop(FLOPS_SCALAR, 5, 1, 0, 0), 1, "compute",
                   "Vectorise it: 256-bit vectors raise that peak to 40.0 Gflop/s.");
    /* Only the scalar roof lies below memory's. */
    expect_verdict(loop(FLOPS_SCALAR, 5, 1, 8, 8), 1, "compute", "Vectorise it");
    /* The scalar roof lies below L1's, but so does that of scalar loads and stores. */
    expect_verdict(loop(FLOPS_SCALAR, 1, 3, 0, 0), 0.6, "L1",
                   "scalar instructions hold it below that roof, so vectorise it");
    /* It is far from the roof of scalar code too, or that roof is hardly lower than memory's. */
    expect_verdict(loop(FLOPS_SCALAR, 1, 3, 0, 0), 1.6, "L1",
                   "Its scalar instructions, latency or dependences may cost it the rest.");
    expect_verdict(loop(FLOPS_SCALAR, 1, 3, 4.4, 4.4), 1.2, "memory",
                   "GB/s. Latency or dependences may cost it the rest.");
    expect_verdict(loop(FLOPS_SCALAR, 1, 3, 32, 32), 4, "memory", "must move fewer bytes");
}

static void precision_and_fma_set_the_peak(void **state)
{
    (void)state;
    struct kernel kernel = loop(FLOPS_256, 15, 1, 0, 0);
    kernel.work.measures[FMA_FLOPS] = 0;
    expect_verdict(kernel, 4, "compute",
                   "50% of the 256-bit peak of 60.0 Gflop/s. That peak needs fused");
    kernel.work.flops[FLOPS_SINGLE][FLOPS_256] = 120 * G;
    kernel.work.flops[FLOPS_DOUBLE][FLOPS_256] = 0;
    expect_verdict(kernel, 1, "compute", "peak of 120 Gflop/s in single precision. Only fewer");
}

static void a_kernel_far_from_its_roof_is_explained(void **state)
{
    (void)state;
    struct kernel kernel = loop(FLOPS_SCALAR, 1, 0, 0, 0);
    expect_verdict(kernel, 2, "compute", "far below every roof, so the limit may be a chain");
    kernel.work.measures[DIVISIONS] = G;
    expect_verdict(kernel, 2, "compute", "may be its divisions");
    expect_verdict(loop(FLOPS_256, 1, 5, 128, 0), 3, "L2", "It keeps L1 busy too");
    expect_verdict(loop(FLOPS_SCALAR, 0, 1, 64, 64), 100, "memory", "the latency of loads");
    expect_verdict(
        loop(FLOPS_256, 1, 3, 128, 128), 6.4, "memory",
        "200% of the bandwidth of 10.0 GB/s. That is above the roof, so the real caches");
}

static void time_without_a_cpu_is_not_blamed_on_the_loop(void **state)
{
    (void)state;
    struct kernel kernel = loop(FLOPS_256, 1, 3, 128, 128);
    kernel.idle_share = 0.4;
    expect_verdict(kernel, 64, "memory", "GB/s. It had no CPU for 40% of that time");
    expect_verdict(kernel, 24, "memory", "must move fewer bytes");
}

static void counters_know_less(void **state)
{
    (void)state;
    struct kernel kernel = loop(FLOPS_SCALAR, 3, 0, 1, 0);
    kernel.work.knows_widths = false;
    for (enum measure measure = 0; measure < BYTES_BEYOND_L1; measure++)
        kernel.work.measures[measure] = NAN;
    expect_verdict(kernel, 0.125, "compute", "80% of the peak of 60.0 Gflop/s.");
    expect_verdict(kernel, 1, "compute", "--sim tells apart");
    kernel.work.measures[BYTES_BEYOND_L1] = 20 * G;
    expect_verdict(kernel, 0.25, "L2", "80% of the bandwidth");
}

static bool give_guests_ceilings(void *context, uint32_t threads, struct ceilings *given)
{
    (void)context;
    *given = (struct ceilings){
        .threads = threads,
        .flops = {{.in_single = 1, .in_double = 1}},
        .flop_count = 1,
        .levels = {{"L3", .bytes_per_second = 90}, {"memory", .bytes_per_second = 10}},
        .level_count = 2};
    return true;
}

static void expect_bound_in_guest(double bytes_per_second, const char *bound)
{
    struct roofline roofline = {.models_part_of_l3 = true};
    struct kernel stream = {.name = "stream", .threads = 1, .seconds = 1};
    stream.work.measures[BYTES_BEYOND_L2] = bytes_per_second;
    stream.work.measures[BYTES_BEYOND_L3] = bytes_per_second;
    assert_true(roofline_add_kernel(&roofline, &stream));
    assert_true(judge_kernels(&roofline, 1, give_guests_ceilings, NULL));
    assert_string_equal(bounds_name(&roofline.kernels->bounds, roofline.ceilings), bound);
    roofline_free(&roofline);
}

static void a_stream_above_memory_goes_to_the_nearer_roof(void **state)
{
    (void)state;
    expect_bound_in_guest(29, "memory");
    expect_bound_in_guest(31, "L3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_resource_that_needs_most_time_is_the_bound),
        cmocka_unit_test(narrow_code_is_told_to_vectorise),
        cmocka_unit_test(precision_and_fma_set_the_peak),
        cmocka_unit_test(a_kernel_far_from_its_roof_is_explained),
        cmocka_unit_test(time_without_a_cpu_is_not_blamed_on_the_loop),
        cmocka_unit_test(a_stream_above_memory_goes_to_the_nearer_roof),
        cmocka_unit_test(counters_know_less)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
