/* An Arm CPU with two kinds of core, in files written to resemble those of Linux 6.1. */
#include "sources/perf/names/core_kinds.h"
#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { BIG = PERF_TYPE_RAW, LITTLE = FAKE_ATOM_TYPE, A_LITTLE_CPU = 2 };
enum { INST_RETIRED = 0x08, PC_WRITE_RETIRED = 0x0c, BR_RETIRED = 0x21, STALL_FRONTEND = 0x23 };

#define BIG_PMU PMUS "armv8_cortex_a76/"
#define LITTLE_PMU PMUS "armv8_cortex_a53/"

static int big_little_up(void **state)
{
    const int result = fake_machine_up(state);
    fake.first_atom_cpu = A_LITTLE_CPU;
    fake.atom_counters = 4;
    fake.predates_extended_types = true;
    fake_file(BIG_PMU "type", "4");
    fake_file(BIG_PMU "cpus", "0-1");
    fake_file(BIG_PMU "events/inst_retired", "event=0x0008");
    fake_file(BIG_PMU "events/br_retired", "event=0x0021");
    fake_file(BIG_PMU "events/stall_frontend", "event=0x0023");
    fake_file(LITTLE_PMU "type", "10");
    fake_file(LITTLE_PMU "cpus", "2-5");
    fake_file(LITTLE_PMU "events/inst_retired", "event=0x0008");
    fake_file(LITTLE_PMU "events/pc_write_retired", "event=0x000c");
    return result;
}

#define BIG_LITTLE_TEST(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, big_little_up, fake_machine_down)

static void generic_events_go_by_their_codes(void **state)
{
    const int set = set_of("instructions", "branches");
    long long values[2];
    assert_ok(PAPI_start(set));
    fake_count(BIG, INST_RETIRED, 1000);
    fake_count(BIG, BR_RETIRED, 100);
    fake_move_to(A_LITTLE_CPU);
    fake_count(LITTLE, INST_RETIRED, 30);
    fake_count(LITTLE, PC_WRITE_RETIRED, 4);
    assert_ok(PAPI_stop(set, values));
    assert_true(values[0] == 1030 && values[1] == 104);
    assert_int_equal(PAPI_num_hwctrs(), 4);
}

static void one_that_a_kind_lacks_is_refused(void **state)
{
    assert_refused(PAPI_query_named_event("stalled-cycles-frontend"), PAPI_ENOEVNT,
                   "does not offer it");
}

static void a_later_kernel_maps_them_itself(void **state)
{
    fake.predates_extended_types = false;
    assert_ok(PAPI_query_named_event("instructions"));
    assert_int_equal(fake.latest_attr.type, PERF_TYPE_HARDWARE);
}

/* Directly, since an x86 libpfm4 has none of Arm's names. */
static void libpfm_names_find_their_kind(void **state)
{
    struct core_pmus pmus;
    assert_ok(sysfs_core_pmus(&pmus));
    assert_int_equal(pmus.each[core_kinds_of_libpfm("arm_ac53", PERF_TYPE_RAW, &pmus)].type,
                     LITTLE);
    assert_int_equal(core_kinds_of_libpfm("arm_ac57", PERF_TYPE_RAW, &pmus), KIND_UNKNOWN);
    assert_true(core_kinds_share("arm_ac57", INST_RETIRED, &pmus));
    assert_false(core_kinds_share("arm_ac53", STALL_FRONTEND, &pmus));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BIG_LITTLE_TEST(generic_events_go_by_their_codes),
        BIG_LITTLE_TEST(one_that_a_kind_lacks_is_refused),
        BIG_LITTLE_TEST(a_later_kernel_maps_them_itself),
        BIG_LITTLE_TEST(libpfm_names_find_their_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
