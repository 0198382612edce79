/* libpfm4's core events on a CPU like Alder Lake. Each case has its own libpfm4, in a child. */
#include <perfmon/pfmlib.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { CORE = PERF_TYPE_RAW, ATOM = FAKE_ATOM_TYPE, AN_ATOM_CPU = 8 };

static void be_alder_lake(const char *forced_pmu)
{
    setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
    setenv("LIBPFM_FORCE_PMU", forced_pmu, 1);
    fake_file("/proc/cpuinfo", "vendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 151");
}

static void have_both_kinds(void)
{
    fake.first_atom_cpu = AN_ATOM_CPU;
    fake_file(PMUS "cpu_core/type", "4");
    fake_file(PMUS "cpu_core/cpus", "0-7");
    fake_file(PMUS "cpu_atom/type", "10");
    fake_file(PMUS "cpu_atom/cpus", "8-15");
}

/* The event happens 100 times on a large core, and 20 times on a small one. */
static long long count(const char *name, uint64_t core_code, uint64_t atom_code)
{
    int set = PAPI_NULL;
    long long value;
    require(PAPI_create_eventset(&set) == PAPI_OK && PAPI_add_named_event(set, name) == PAPI_OK);
    require(PAPI_start(set) == PAPI_OK);
    fake_move_to(0);
    fake_count(CORE, core_code, 100);
    fake_move_to(AN_ATOM_CPU);
    fake_count(ATOM, atom_code, 20);
    require(PAPI_stop(set, &value) == PAPI_OK);
    return value;
}

/* Sapphire Rapids has the same large cores, and libpfm4 4.13 knows only that name for them. */
static void on_the_large_cores(void *unused)
{
    be_alder_lake("spr");
    have_both_kinds();
    require(count("spr::L1D_PEND_MISS:L2_STALLS", 0x448, 0x448) == 100);
    require(PAPI_query_named_event("L1D_PEND_MISS:L2_STALLS") == PAPI_ENOSUPP);
    require(error_mentions("as spr::L1D_PEND_MISS:L2_STALLS."));
}

static void on_all_cores(void *unused)
{
    be_alder_lake("ix86arch");
    have_both_kinds();
    require(count("INSTRUCTION_RETIRED", 0xc0, 0xc0) == 120);
    require(count("ix86arch::MISPREDICTED_BRANCH_RETIRED:u", 0xc5, 0xc5) == 120);
}

static void by_the_names_of_both(void *unused)
{
    be_alder_lake("adl_grt");
    have_both_kinds();
    require(count("adl_glc::L1D_PEND_MISS:L2_STALLS", 0x448, 0x448) == 100);
    require(count("adl_grt::BR_INST_RETIRED:FAR_BRANCH", 0xbfc4, 0xbfc4) == 20);
    require(count("BR_INST_RETIRED:FAR_BRANCH", 0x40c4, 0xbfc4) == 120);
    require(PAPI_query_named_event("TOPDOWN_FE_BOUND:ALL") == PAPI_ENOSUPP);
    require(!papillon_pmu_warning());
}

static void without_small_cores(void *unused)
{
    be_alder_lake("adl_grt");
    fake_file(PMUS "cpu/type", "4");
    require(count("adl_glc::L1D_PEND_MISS:L2_STALLS", 0x448, 0) == 100);
    require(PAPI_query_named_event("adl_grt::BR_INST_RETIRED:FAR_BRANCH") == PAPI_ENOEVNT);
    require(error_mentions("no core of that kind"));
}

static const char *lack_of_alder_lake(void)
{
    int status;
    if (fork() == 0) {
        setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
        _exit(pfm_initialize() != PFM_SUCCESS || pfm_find_event("adl_grt::BR_INST_RETIRED") < 0);
    }
    return wait(&status) > 0 && status == 0 ? NULL : "this libpfm4 does not know Alder Lake";
}

static void a_name_with_its_pmu_counts_that_kind(void **state)
{
    in_child(on_the_large_cores, NULL);
}

static void an_architectural_event_counts_every_kind(void **state)
{
    in_child(on_all_cores, NULL);
}

static void a_name_that_both_kinds_have_is_their_sum(void **state)
{
    skip_because(lack_of_alder_lake());
    in_child(by_the_names_of_both, NULL);
}

static void an_event_of_hidden_cores_is_refused(void **state)
{
    skip_because(lack_of_alder_lake());
    in_child(without_small_cores, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(a_name_with_its_pmu_counts_that_kind),
        FAKE_TEST(an_architectural_event_counts_every_kind),
        FAKE_TEST(a_name_that_both_kinds_have_is_their_sum),
        FAKE_TEST(an_event_of_hidden_cores_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
