#include "decoding/cases.h"
#include "support/testing.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mnemonic_is_reached),
        cmocka_unit_test(arithmetic_follows_from_the_spelling),
        cmocka_unit_test(accesses_follow_from_the_spelling),
        cmocka_unit_test(addresses_follow_from_the_bytes),
        cmocka_unit_test(arithmetic_with_known_answers),
        cmocka_unit_test(accesses_with_known_answers),
        cmocka_unit_test(accesses_are_those_of_this_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
