/* A real value comes back from a region file as the same double. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "regions/output.h"
#include "support/testing.h"

static const char *text_of(double number)
{
    static char text[64];
    struct output output = output_to_text(text, sizeof text);
    output_real(&output, number);
    assert_int_equal(output.error, 0);
    return text;
}

static void plain_numbers_look_plain(void **state)
{
    assert_string_equal(text_of(0), "0");
    assert_string_equal(text_of(1200), "1200");
    assert_string_equal(text_of(-2.5), "-2.5");
    assert_string_equal(text_of(0.0625), "0.0625");
}

static void every_double_comes_back(void **state)
{
    const double edges[] = {DBL_MAX, -DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 0.1, 1e16, 1e18, 1e-19};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        assert_true(strtod(text_of(edges[i]), NULL) == edges[i]);
    srand48(test_seed());
    for (int i = 0; i < 20000; i++) {
        const uint64_t bits = (uint64_t)mrand48() << 32 | (uint32_t)mrand48();
        double number;
        memcpy(&number, &bits, sizeof number);
        number = i % 2 ? number : drand48() * 2000;
        if (isfinite(number) && strtod(text_of(number), NULL) != number)
            fail_msg("%a was written as %s", number, text_of(number));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(plain_numbers_look_plain),
                                       cmocka_unit_test(every_double_comes_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
