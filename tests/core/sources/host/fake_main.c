/* The host's components on made-up files, for the devices and faults that no test machine has. */
#include <errno.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fake_files.h"

static void a_component_without_devices_says_what_to_do(void **state)
{
    assert_cannot_work("net", PAPI_ENOSUPP, "Mount /proc");
    assert_cannot_work("stealtime", PAPI_ENOSUPP, "Mount /proc");
    assert_cannot_work("powercap", PAPI_ENOSUPP, "intel_rapl_msr");
    assert_cannot_work("coretemp", PAPI_ENOSUPP, "k10temp");
    assert_cannot_work("infiniband", PAPI_ENOSUPP, "mlx5_ib");
    assert_cannot_work("lustre", PAPI_ENOSUPP, "No Lustre file system is mounted");
}

static bool has_seen_access(int watcher)
{
    char events[4096];
    return read(watcher, events, sizeof events) > 0;
}

/* Without its prefix, a name of the last component is put to each of the others. */
static void no_file_is_touched_for_a_foreign_name(void **state)
{
    static const char *const files[][2] = {{"/proc/net", "dev"},
                                           {"/proc", "stat"},
                                           {"/sys/class/powercap", "uevent"},
                                           {"/sys/class/hwmon", "uevent"},
                                           {"/sys/class/infiniband", "uevent"}};
    const int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watcher < 0)
        skip_because("this user can have no more inotify instances");
    put_text("/proc/fs/lustre/llite/work-ffff01", "stats", "snapshot_time 1.0 secs.usecs");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_text(files[i][0], files[i][1], "");
        assert_true(inotify_add_watch(watcher, real_path(files[i][0], i < 2 ? files[i][1] : ""),
                                      IN_OPEN) >= 0);
    }
    PAPI_shutdown();
    assert_int_equal(PAPI_library_init(PAPI_VER_CURRENT), PAPI_VER_CURRENT);
    assert_int_equal(value_of(counting("work_llread")), 0);
    assert_false(has_seen_access(watcher));
    assert_cannot_work("coretemp", PAPI_ENOSUPP, "no sensor");
    assert_true(has_seen_access(watcher));
    close(watcher);
}

static void run_out_of_descriptors(void *unused)
{
    struct rlimit limit;
    require(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    const int set = set_of("stealtime:::TOTAL");
    int code;
    require(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max}) == 0);
    require(PAPI_event_name_to_code("stealtime:::CPU1", &code) == PAPI_ESYS && errno == EMFILE);
    assert_cannot_work("stealtime", PAPI_ESYS, "ulimit -n");
    require(PAPI_start(set) == PAPI_ESYS && error_mentions("ulimit -n"));
    require(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    require(PAPI_start(set) == PAPI_OK && value_of(counting("stealtime:::CPU1")) == 0);
}

static void a_shortage_does_not_pass_for_a_missing_device(void **state)
{
    fake_file("/proc/stat", "cpu  1 2 3 4 5 6 7 8 9 10\ncpu0 1 2 3 4 5 6 7 8 9 10");
    in_child(run_out_of_descriptors, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAKE_TEST(a_component_without_devices_says_what_to_do),
        FAKE_TEST(no_file_is_touched_for_a_foreign_name),
        FAKE_TEST(a_shortage_does_not_pass_for_a_missing_device),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL) + run_net_tests() +
                         run_stealtime_tests() + run_coretemp_tests() + run_powercap_tests() +
                         run_infiniband_tests() + run_lustre_tests();
    return failures > 0;
}
