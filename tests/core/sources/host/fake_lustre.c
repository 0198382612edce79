#include <stdio.h>
#include <sys/stat.h>

#include "fake_files.h"

#define MOUNT "work-1-ffff8880"
#define IN_PROC "/proc/fs/lustre/llite/" MOUNT
#define IN_SYSFS "/sys/fs/lustre/llite/" MOUNT
#define IN_DEBUGFS "/sys/kernel/debug/lustre/llite/" MOUNT
#define HEADING "snapshot_time             1700000100.000000123 secs.nsecs\n"

static int mount_set(void)
{
    const int set =
        set_of(MOUNT "_llread", "lustre:::" MOUNT "/stats_llwrite", "work-1_wrong_readahead");
    require(PAPI_start(set) == PAPI_OK);
    return set;
}

static void an_old_lustre_is_read_in_proc(void **state)
{
    put_text(IN_PROC, "stats",
             HEADING "read_bytes                3 samples [bytes] 10 50 100\n"
                     "osc_read                  9 samples [bytes] 1 2 9000");
    put_text(IN_PROC, "read_ahead_stats", HEADING "read but discarded        5");
    assert_string_equal(listing_of("lustre"),
                        MOUNT "_llread " MOUNT "_llwrite " MOUNT "_wrong_readahead ");
    const int set = mount_set();
    put_text(IN_PROC, "stats",
             HEADING "read_bytes                4 samples [bytes] 10 700 800\n"
                     "write_bytes               1 samples [bytes] 64 64 64");
    put_text(IN_PROC, "read_ahead_stats", HEADING "read but discarded        8");
    long long values[3];
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){700, 64, 3}), sizeof values);
    assert_string_equal(descriptor_of_event(MOUNT "_wrong_readahead").unit, "pages");
}

static void put_new_statistics(int start, int bytes)
{
    char text[512];
    snprintf(text, sizeof text,
             HEADING "start_time                1700000000.%09d secs.nsecs\n"
                     "elapsed_time              %d.000000000 secs.nsecs\n"
                     "read_bytes                2 samples [bytes] 1 9 %d 123456\n"
                     "read                      2 samples [usecs] 5 6 11 61",
             start, bytes, bytes);
    put_text(IN_SYSFS, "blocksize", "4096");
    put_text(IN_DEBUGFS, "stats", text);
}

static void a_new_lustre_is_read_in_debugfs(void **state)
{
    put_new_statistics(1, 10);
    put_text(IN_DEBUGFS, "read_ahead_stats", HEADING);
    const int set = mount_set();
    put_new_statistics(1, 50);
    put_text(IN_DEBUGFS, "read_ahead_stats", HEADING "read_but_discarded        6 samples [pages]");
    long long values[3];
    assert_ok(PAPI_stop(set, values));
    assert_memory_equal(values, ((long long[]){40, 0, 6}), sizeof values);
}

static void cleared_statistics_are_lost(void **state)
{
    long long value;
    put_new_statistics(1, 10);
    const int set = counting("work-1_llread");
    /* They have passed their former value already. */
    put_new_statistics(2, 5000);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "was reset");

    put_text(IN_DEBUGFS, "stats", HEADING "read_bytes 3 samples [bytes] 10 50 100");
    assert_ok(PAPI_start(set));
    put_text(IN_DEBUGFS, "stats", HEADING);
    assert_refused(PAPI_stop(set, &value), PAPI_ECLOST, "was reset");
}

static void the_instance_may_be_left_out_unless_there_are_two(void **state)
{
    put_text(IN_PROC, "stats", HEADING);
    put_text("/proc/fs/lustre/llite/home-ffff01", "stats", HEADING);
    put_text("/proc/fs/lustre/llite/home-ffff02", "stats", HEADING);
    assert_string_equal(descriptor_of_event(MOUNT "_llread").name, "lustre:::work-1_llread");
    assert_string_equal(descriptor_of_event("home-ffff02_llread").name,
                        "lustre:::home-ffff02_llread");
    assert_result(PAPI_query_named_event("lustre:::home_llread"), PAPI_ENOEVNT);
}

static void use_without_rights(void *unused)
{
    drop_privileges();
    assert_cannot_work("lustre", PAPI_EPERM, "debugfs");
}

static void a_closed_debugfs_is_the_reason(void **state)
{
    put_text(IN_SYSFS, "blocksize", "4096");
    assert_cannot_work("lustre", PAPI_ENOEVNT, "must be mounted");
    put_new_statistics(1, 10);
    assert_int_equal(chmod(real_path("/sys/kernel", "debug"), 0), 0);
    in_child(use_without_rights, NULL);
    assert_int_equal(chmod(real_path("/sys/kernel", "debug"), S_IRWXU), 0);
}

int run_lustre_tests(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(an_old_lustre_is_read_in_proc),
        FAKE_TEST(a_new_lustre_is_read_in_debugfs),
        FAKE_TEST(cleared_statistics_are_lost),
        FAKE_TEST(the_instance_may_be_left_out_unless_there_are_two),
        FAKE_TEST(a_closed_debugfs_is_the_reason),
    };
    return cmocka_run_group_tests_name("lustre", tests, NULL, NULL);
}
