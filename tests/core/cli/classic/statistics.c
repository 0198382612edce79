/* The figures that the cost utilities give for their samples. */
#include "cli/commands/classic/timing.h"
#include "support/testing.h"

static void five_samples(void **state)
{
    /* They lie 1, -3, 3, -3 and 2 from the mean, and (1 + 9 + 9 + 9 + 4) / 4 is 8. */
    const long long far = 1LL << 40;
    long long values[] = {far + 1, far - 3, far + 3, far - 3, far + 2};
    const struct statistics statistics = samples_statistics((struct samples){values, 5});
    assert_int_equal(statistics.min, far - 3);
    assert_int_equal(statistics.max, far + 3);
    assert_true(statistics.mean == (double)far);
    assert_float_equal(statistics.deviation * statistics.deviation, 8, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(five_samples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
