/* The net and stealtime components on the real kernel, in every kind of set. */
#include <linux/sockios.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "loopback.h"
#include "support/testing.h"

enum { SIZE = 1000, READERS = 3 };

static void send_packets(int count)
{
    for (int i = 0; i < count; i++)
        send_packet(SIZE);
}

static int traffic_set(void)
{
    return set_of("net:::lo:rx:bytes", "lo:tx:byte", "net:::LO:TX:PACKETS", "net:::lo:rx:errors");
}

static bool is_traffic(const long long values[4], long long packets)
{
    return values[0] == packets * SIZE && values[1] == packets * SIZE && values[2] == packets &&
           values[3] == 0;
}

static void assert_counts_traffic(int set)
{
    long long values[4];
    for (int packets = 1; packets <= 3; packets++) {
        send_packets(1);
        assert_ok(PAPI_start(set));
        send_packets(packets);
        assert_ok(PAPI_read(set, values));
        assert_true(is_traffic(values, packets));
        send_packets(1);
        assert_ok(PAPI_stop(set, values));
        assert_true(is_traffic(values, packets + 1));
    }
}

static void it_counts_from_each_start(void **state)
{
    assert_counts_traffic(traffic_set());
}

static void every_option_of_a_set_suits_it(void **state)
{
    int set = traffic_set();
    assert_ok(PAPI_set_multiplex(set));
    assert_counts_traffic(set);
    set = traffic_set();
    assert_ok(PAPI_attach(set, (unsigned long)getppid()));
    assert_counts_traffic(set);
    set = traffic_set();
    assert_ok(PAPI_set_opt(PAPI_INHERIT, &(PAPI_option_t){.inherit = {set, PAPI_INHERIT_ALL}}));
    assert_counts_traffic(set);
    set = traffic_set();
    assert_ok(PAPI_set_opt(PAPI_CPU_ATTACH, &(PAPI_option_t){.cpu = {.eventset = set}}));
    assert_counts_traffic(set);
}

static void its_reads_are_left_out_of_the_process_io(void **state)
{
    skip_case_without("process-io");
    const int set = set_of("io:::rchar", "net:::lo:rx:bytes", "io:::syscr", "stealtime:::TOTAL");
    long long values[4];
    assert_ok(PAPI_start(set));
    read_bytes(700);
    assert_counts_traffic(traffic_set());
    assert_non_null(PAPI_get_component_info(PAPI_get_component_index("stealtime")));
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], 700);
    assert_int_equal(values[1], (3 + 4 + 5) * SIZE);
    assert_int_equal(values[2], 1);
}

static atomic_int overflows;

static void note_overflow(int set, void *address, long long vector, void *context)
{
    overflows++;
}

static void a_threshold_is_passed_across_restarts(void **state)
{
    const int set = traffic_set();
    long long values[4];
    overflows = 0;
    assert_ok(PAPI_overflow(set, code_of("net:::lo:rx:bytes"), 10 * SIZE, 0, note_overflow));
    assert_ok(PAPI_start(set));
    send_packets(15);
    alarm(HANG_SECONDS);
    while (overflows == 0)
        run_instructions(1000000);
    alarm(0);
    assert_ok(PAPI_stop(set, values));
    assert_true(is_traffic(values, 15));
    send_packets(30);
    assert_ok(PAPI_start(set));
    send_packets(6);
    assert_ok(PAPI_stop(set, values));
    assert_true(is_traffic(values, 6));
    assert_int_equal(overflows, 2);
}

static int shared_set;
static atomic_bool readers_must_end;
static atomic_int reads_in_handlers;

static void read_in_handler(int number)
{
    long long values[4];
    require(PAPI_read(shared_set, values) == PAPI_OK && values[0] % SIZE == 0);
    reads_in_handlers++;
}

static void *read_shared_set(void *unused)
{
    for (long long values[4], latest = 0; !readers_must_end; latest = values[0])
        require(PAPI_read(shared_set, values) == PAPI_OK && values[0] >= latest);
    return NULL;
}

static void count_in_child(void *unused)
{
    long long values[4];
    require(PAPI_stop(shared_set, values) == PAPI_ECLOST && error_mentions("fork"));
    require(PAPI_start(shared_set) == PAPI_OK);
    send_packets(2);
    require(PAPI_stop(shared_set, values) == PAPI_OK && is_traffic(values, 2));
}

static void threads_handlers_and_children_share_a_set(void **state)
{
    pthread_t readers[READERS];
    long long packets = 0;
    shared_set = traffic_set();
    signal(SIGUSR1, read_in_handler);
    assert_ok(PAPI_start(shared_set));
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_create(&readers[i], NULL, read_shared_set, NULL), 0);
    alarm(HANG_SECONDS);
    for (int round = 0; round < 20 || reads_in_handlers < 20; round++, packets += 7) {
        send_packets(5);
        pthread_kill(readers[round % READERS], SIGUSR1);
        in_child(count_in_child, NULL);
    }
    readers_must_end = true;
    for (int i = 0; i < READERS; i++)
        pthread_join(readers[i], NULL);
    alarm(0);
    long long values[4];
    assert_ok(PAPI_stop(shared_set, values));
    assert_true(is_traffic(values, packets));
}

static void close_all_descriptors(void)
{
    struct rlimit limit;
    require(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    for (int fd = STDERR_FILENO + 1; fd < 2048 && (rlim_t)fd < limit.rlim_cur; fd++)
        close(fd);
    /* The library checks its descriptors once the program has had time to open a thousand. */
    usleep(2000);
}

static void close_descriptors_while_counting(void *unused)
{
    const int set = traffic_set();
    long long values[4];
    require(PAPI_start(set) == PAPI_OK);
    send_packets(1);
    close_all_descriptors();
    send_packets(2);
    require(PAPI_read(set, values) == PAPI_OK && is_traffic(values, 3));

    /* Now the file's name leads to another interface called lo. */
    close_all_descriptors();
    enter_own_network_or_skip();
    send_packets(100);
    require(PAPI_stop(set, values) == PAPI_ECLOST && error_mentions("closed"));
}

static void closed_descriptors_are_opened_again(void **state)
{
    in_child(close_descriptors_while_counting, NULL);
}

static void no_descriptor_is_left(void **state)
{
    const int set = set_of("net:::lo:rx:bytes", "net:::lo:tx:bytes", "stealtime:::TOTAL");
    assert_int_equal(descriptor_count("/net/dev"), 0);
    assert_ok(PAPI_start(set));
    assert_int_equal(descriptor_count("/net/dev"), 1);
    assert_ok(PAPI_stop(set, NULL));
    dispose(set);
    assert_int_equal(descriptor_count("/net/") + descriptor_count("/proc/stat"), 0);
}

/* Returns NULL, or why it failed. A bridge is the interface that is the easiest to make. */
static const char *change_bridge(unsigned long request, const char *name)
{
    char padded[32] = "";
    snprintf(padded, sizeof padded, "%s", name);
    const int control = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const bool is_done = ioctl(control, request, padded) == 0;
    close(control);
    return is_done ? NULL : "the kernel makes no bridge here";
}

static void an_interface_that_is_removed_is_lost(void **state)
{
    skip_because(change_bridge(SIOCBRADDBR, "gone0"));
    const int set = set_of("net:::lo:rx:bytes", "net:::gone0:rx:bytes");
    long long values[2];
    assert_ok(PAPI_start(set));
    assert_null(change_bridge(SIOCBRDELBR, "gone0"));
    assert_refused(PAPI_read(set, values), PAPI_ECLOST, "net:::gone0:rx:bytes");
    assert_refused(PAPI_stop(set, values), PAPI_ECLOST, "was removed");
    assert_refused(PAPI_start(set), PAPI_ENOEVNT, "was removed");
    assert_null(change_bridge(SIOCBRADDBR, "gone0"));
    assert_ok(PAPI_start(set));
    send_packets(1);
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], SIZE);
}

static void an_interface_that_is_replaced_between_reads_is_lost(void **state)
{
    skip_because(change_bridge(SIOCBRADDBR, "twin0"));
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("sysfs", "/sys", "sysfs", 0, NULL) != 0)
        skip_because("the namespace cannot have a /sys of its own");
    const int set = set_of("net:::twin0:rx:bytes");
    long long value;
    assert_ok(PAPI_start(set));
    assert_null(change_bridge(SIOCBRDELBR, "twin0"));
    assert_null(change_bridge(SIOCBRADDBR, "twin0"));
    assert_refused(PAPI_read(set, &value), PAPI_ECLOST, "was removed");
    assert_ok(PAPI_reset(set));
    assert_ok(PAPI_stop(set, &value));
    dispose(set);
    assert_int_equal(umount("/sys"), 0);
}

static void a_file_of_several_pages_is_read_to_its_end(void **state)
{
    for (int i = 0; i < 80; i++) {
        char name[16];
        snprintf(name, sizeof name, "many%d", i);
        skip_because(change_bridge(SIOCBRADDBR, name));
    }
    const int set = set_of("net:::many79:tx:compressed", "net:::lo:rx:bytes");
    long long values[2];
    assert_ok(PAPI_start(set));
    send_packets(2);
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], 0);
    assert_int_equal(values[1], 2 * SIZE);
}

static long long microseconds_stolen(void)
{
    long long ticks = -1;
    FILE *file = fopen("/proc/stat", "r");
    require(file && fscanf(file, "cpu %*d %*d %*d %*d %*d %*d %*d %lld", &ticks) == 1);
    fclose(file);
    return ticks * 1000000 / sysconf(_SC_CLK_TCK);
}

/* Nobody can provoke it, so this mostly shows that no other column is taken for it. */
static void stolen_time_lies_within_the_kernels_figures(void **state)
{
    const PAPI_component_info_t *info =
        PAPI_get_component_info(PAPI_get_component_index("stealtime"));
    assert_int_equal(info->disabled, 0);
    assert_true(info->num_native_events > 1);
    const int set = set_of("stealtime:::TOTAL");
    long long value;
    const long long before = microseconds_stolen();
    assert_ok(PAPI_start(set));
    const long long started = microseconds_stolen();
    for (const long long begun = PAPI_get_virt_usec(); PAPI_get_virt_usec() - begun < 100000;)
        run_instructions(100000);
    const long long stopping = microseconds_stolen();
    assert_ok(PAPI_stop(set, &value));
    assert_between(value, stopping - started, microseconds_stolen() - before);
}

int main(void)
{
    enter_own_network_or_skip();
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(it_counts_from_each_start),
        LIBRARY_TEST(every_option_of_a_set_suits_it),
        LIBRARY_TEST(its_reads_are_left_out_of_the_process_io),
        LIBRARY_TEST(a_threshold_is_passed_across_restarts),
        LIBRARY_TEST(threads_handlers_and_children_share_a_set),
        LIBRARY_TEST(closed_descriptors_are_opened_again),
        LIBRARY_TEST(no_descriptor_is_left),
        LIBRARY_TEST(an_interface_that_is_removed_is_lost),
        LIBRARY_TEST(an_interface_that_is_replaced_between_reads_is_lost),
        LIBRARY_TEST(a_file_of_several_pages_is_read_to_its_end),
        LIBRARY_TEST(stolen_time_lies_within_the_kernels_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
