/* The threads in use, for made-up samples of machines that are larger or busier than this one. */
#include "cli/commands/roofline/judging.h"
#include "cli/commands/roofline/timeline.h"
#include "support/testing.h"

enum { SERIAL, PARALLEL, SPINNING, SITES };

static struct timeline timeline;

static void sample(int32_t thread, uint32_t site, int times)
{
    while (times-- > 0)
        assert_true(timeline_observe(&timeline, &(struct sample){.site = site, .thread = thread}));
}

static void expect_threads(uint32_t serial, uint32_t parallel)
{
    uint32_t threads[SITES] = {0};
    assert_true(timeline.count <= MAX_KEPT_SAMPLES);
    assert_true(
        timeline_count_threads(&timeline, (uint32_t[]){SERIAL, PARALLEL, SPINNING}, threads));
    assert_int_equal(threads[SERIAL], serial);
    assert_int_equal(threads[PARALLEL], parallel);
    timeline_free(&timeline);
    timeline = (struct timeline){0};
}

/* The ids collide in the table of threads. */
static void run_phase(int threads, int milliseconds, int turn, bool is_serial)
{
    for (int time = 0; time < milliseconds; time += turn)
        for (int thread = 0; thread < threads; thread++)
            sample(1 + thread * THREAD_SLOTS / 2,
                   !is_serial ? PARALLEL
                   : thread   ? SPINNING
                              : SERIAL,
                   turn);
}

static void a_serial_phase_has_one_thread(void **state)
{
    (void)state;
    for (int step = 0; step < 50; step++) {
        run_phase(64, 7, 1, true);
        run_phase(64, 3, 1, false);
    }
    expect_threads(1, 64);
}

static void threads_that_share_a_busy_cpu_are_a_team(void **state)
{
    (void)state;
    run_phase(4, 1000, 20, false);
    expect_threads(0, 4);
}

static void children_that_follow_each_other_are_one_thread(void **state)
{
    (void)state;
    for (int32_t child = 1; child < 10000; child++)
        sample(child, SERIAL, 3);
    expect_threads(1, 0);
}

static void a_long_run_is_kept_in_part_from_its_start_to_its_end(void **state)
{
    (void)state;
    run_phase(8, MAX_KEPT_SAMPLES / 2, 1, false);
    run_phase(8, 10000, 1, true);
    expect_threads(1, 8);
}

static bool make_up_ceilings(void *requests, uint32_t threads, struct ceilings *ceilings)
{
    ++*(int *)requests;
    *ceilings = (struct ceilings){.threads = threads,
                                  .flops = {{.in_single = 1, .in_double = 1}},
                                  .flop_count = 1,
                                  .levels = {{"memory", .bytes_per_second = 1}},
                                  .level_count = 1};
    return true;
}

static void few_ceilings_serve_all_kernels(void **state)
{
    (void)state;
    static const uint32_t seen[] = {100, 64, 60, 16, 5, 1}, judged[] = {64, 64, 64, 16, 16, 1};
    enum { KERNELS = sizeof seen / sizeof *seen };
    struct roofline roofline = {0};
    for (size_t i = 0; i < KERNELS; i++) {
        const struct kernel kernel = {
            .name = (char[]){(char)('0' + i), 0}, .threads = seen[i], .seconds = 64.0 / seen[i]};
        assert_true(roofline_add_kernel(&roofline, &kernel));
    }
    int requests = 0;
    assert_true(judge_kernels(&roofline, 64, make_up_ceilings, &requests));
    assert_int_equal(requests, 3);
    for (size_t i = 0; i < KERNELS; i++) {
        const struct kernel *kernel = &roofline.kernels[i];
        assert_int_equal(kernel->threads, judged[*kernel->name - '0']);
        assert_float_equal(kernel->seconds * kernel->threads, 64, 1e-3);
    }
    roofline_free(&roofline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_serial_phase_has_one_thread),
        cmocka_unit_test(threads_that_share_a_busy_cpu_are_a_team),
        cmocka_unit_test(children_that_follow_each_other_are_one_thread),
        cmocka_unit_test(a_long_run_is_kept_in_part_from_its_start_to_its_end),
        cmocka_unit_test(few_ceilings_serve_all_kernels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
