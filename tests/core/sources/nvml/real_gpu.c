/* The component nvml on this machine's first GPU, against nvidia-smi and against arithmetic. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gpu_load.h"
#include "support/testing.h"

#define GPU "nvml:::device_0:"
#define MEBIBYTE 1048576.0

static const char *ask_smi(const char *field)
{
    static char answer[200];
    char command[200];
    snprintf(command, sizeof command,
             "nvidia-smi -i 0 --format=csv,noheader,nounits --query-gpu=%s", field);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c) */
    require(output && fgets(answer, sizeof answer, output) && pclose(output) == 0);
    answer[strcspn(answer, "\n")] = '\0';
    return answer;
}

/* Negative if the GPU lacks it. */
static double smi_number(const char *field)
{
    char *end;
    const char *text = ask_smi(field);
    const double number = strtod(text + (*text == 'P'), &end);
    return end == text || *end ? -1 : number;
}

static long long read_one(int set)
{
    long long value;
    require(PAPI_read(set, &value) == PAPI_OK);
    return value;
}

static int started(const char *name)
{
    const int set = set_of(name);
    require(PAPI_start(set) == PAPI_OK);
    return set;
}

static void a_child_works_after_a_listing(void *unused)
{
    require(read_one(started(GPU "total_memory")) > 0);
}

static void a_listing_leaves_nvml_at_rest(void **state)
{
    const PAPI_component_info_t *info = PAPI_get_component_info(PAPI_get_component_index("nvml"));
    assert_string_equal(info->disabled_reason, "");
    print_message("%s, driver ", ask_smi("name"));
    print_message("%s: %d events\n", ask_smi("driver_version"), info->num_native_events);
    assert_int_equal(descriptor_count("/dev/nvidia"), 0);
    in_child(a_child_works_after_a_listing, NULL);
}

static void the_device_is_that_of_nvidia_smi(void **state)
{
    void *type;
    const char *name;
    int major, minor;
    char text[PAPI_MAX_STR_LEN];
    assert_ok(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__CUDA, &type));
    assert_ok(PAPI_get_dev_attr(type, 0, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME, &name));
    assert_string_equal(name, ask_smi("name"));
    assert_ok(PAPI_get_dev_attr(type, 0, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR, &major));
    assert_ok(PAPI_get_dev_attr(type, 0, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MINOR, &minor));
    snprintf(text, sizeof text, "%d.%d", major, minor);
    assert_string_equal(text, ask_smi("compute_cap"));
}

/* Ours must lie between nvidia-smi's before and after, give or take the slack. */
static void readings_agree_with_nvidia_smi(void **state)
{
    static const struct {
        const char *name, *field;
        double unit, slack;
    } pairs[] = {{GPU "power", "power.draw", 1000, 15},
                 {GPU "gpu_inst_power", "power.draw.instant", 1000, 30},
                 {GPU "gpu_utilization", "utilization.gpu", 1, 5},
                 {GPU "memory_utilization", "utilization.memory", 1, 5},
                 {GPU "total_memory", "memory.total", MEBIBYTE, 1},
                 {GPU "unallocated_memory", "memory.free", MEBIBYTE, 1},
                 {GPU "temperature", "temperature.gpu", 1, 1},
                 {GPU "fan_speed", "fan.speed", 1, 1},
                 {GPU "pstate", "pstate", 1, 0},
                 {GPU "graphics_clock", "clocks.gr", 1, 30},
                 {GPU "sm_clock", "clocks.sm", 1, 30},
                 {GPU "memory_clock", "clocks.mem", 1, 0},
                 {GPU "graphics_max_clock", "clocks.max.gr", 1, 0},
                 {GPU "sm_max_clock", "clocks.max.sm", 1, 0},
                 {GPU "memory_max_clock", "clocks.max.mem", 1, 0},
                 {GPU "power_management_limit", "power.limit", 1000, 0.01},
                 {GPU "power_management_limit_constraint_min", "power.min_limit", 1000, 0.01},
                 {GPU "power_management_limit_constraint_max", "power.max_limit", 1000, 0.01},
                 {GPU "total_ecc_errors", "ecc.errors.corrected.volatile.total", 1, 0},
                 {GPU "memory_double_ecc_errors", "ecc.errors.uncorrected.volatile.dram", 1, 0}};
    gpu_load_begin();
    sleep(2);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const double before = smi_number(pairs[i].field);
        assert_int_equal(PAPI_query_named_event(pairs[i].name) == PAPI_OK, before >= 0);
        if (before < 0)
            continue;
        const double ours = (double)read_one(started(pairs[i].name)) / pairs[i].unit;
        const double after = smi_number(pairs[i].field);
        print_message("%s is %.2f, and for nvidia-smi %.2f and %.2f\n", pairs[i].name, ours, before,
                      after);
        assert_between(ours, (before < after ? before : after) - pairs[i].slack,
                       (before < after ? after : before) + pairs[i].slack);
    }
    gpu_load_end();
}

static void memory_follows_an_allocation(void **state)
{
    enum { SIZE = 512 << 20 };
    const int set = started(GPU "allocated_memory");
    const long long before = read_one(set);
    const uint64_t block = gpu_load_allocate(SIZE);
    const long long grown = read_one(set) - before;
    gpu_load_free(block);
    print_message("%d bytes were allocated, and the level grew by %lld\n", SIZE, grown);
    assert_between(grown, SIZE, SIZE + 4 * MEBIBYTE);
    assert_between(read_one(set) - before, 0, 4 * MEBIBYTE);
}

struct means {
    double watts, utilisation;
};

static struct means compare_energy_with_power(const char *phase)
{
    enum { SAMPLES = 40, MICROSECONDS = 100000 };
    const int energy = started(GPU "total_energy_consumption");
    const int power = started(GPU "power"), utilisation = started(GPU "gpu_utilization");
    struct means means = {0, 0};
    sleep(3); /* for the means to settle */
    const long long before = read_one(energy), began = PAPI_get_real_usec();
    for (int i = 0; i < SAMPLES; i++) {
        usleep(MICROSECONDS);
        means.watts += (double)read_one(power) / 1000 / SAMPLES;
        means.utilisation += (double)read_one(utilisation) / SAMPLES;
    }
    const double joules = (double)(read_one(energy) - before) / 1000;
    const double seconds = (double)(PAPI_get_real_usec() - began) / 1e6;
    print_message("%s: %.1f J, and %.1f W for %.3f s make %.1f J, at %.1f%% utilisation\n", phase,
                  joules, means.watts, seconds, means.watts * seconds, means.utilisation);
    assert_between(joules, 0.9 * means.watts * seconds, 1.1 * means.watts * seconds);
    return means;
}

static void energy_is_power_times_time_at_rest_and_at_work(void **state)
{
    skip_because(smi_number("utilization.gpu") < 0 || smi_number("compute_cap") < 7
                     ? "this GPU tells no energy or no utilisation"
                     : NULL);
    const struct means idle = compare_energy_with_power("At rest");
    gpu_load_begin();
    const struct means busy = compare_energy_with_power("At work");
    gpu_load_end();
    assert_between(idle.utilisation, 0, 5);
    assert_between(busy.utilisation, 90, 100);
    assert_true(busy.watts > 1.3 * idle.watts);
}

static int handlers_set;
static volatile int handler_calls;

static void read_in_handler(int signal)
{
    require(read_one(handlers_set) > 0);
    handler_calls++;
}

static void be_refused(void *unused)
{
    long long value;
    require(PAPI_read(handlers_set, &value) == PAPI_ECLOST);
    PAPI_shutdown();
}

static void handlers_and_forks_do_no_harm(void **state)
{
    handlers_set = started(GPU "total_memory");
    signal(SIGALRM, read_in_handler);
    ualarm(5000, 5000);
    while (handler_calls < 200) {
        void *volatile block = malloc(100000);
        free(block);
        read_one(handlers_set);
    }
    ualarm(0, 0);
    in_child(be_refused, NULL);
    assert_true(read_one(handlers_set) > 0);
}

static int prepare_load(void **state)
{
    gpu_load_prepare(ask_smi("uuid"));
    return 0;
}

int main(void)
{
    skip_without("idle-gpu");
    unsetenv("PAPI_NVML_MAIN");
    const struct CMUnitTest without_cuda[] = {
        LIBRARY_TEST(a_listing_leaves_nvml_at_rest),
        LIBRARY_TEST(the_device_is_that_of_nvidia_smi),
        LIBRARY_TEST(handlers_and_forks_do_no_harm),
    };
    const struct CMUnitTest with_cuda[] = {
        LIBRARY_TEST(memory_follows_an_allocation),
        LIBRARY_TEST(energy_is_power_times_time_at_rest_and_at_work),
        LIBRARY_TEST(readings_agree_with_nvidia_smi),
    };
    const int failures = cmocka_run_group_tests(without_cuda, NULL, NULL);
    return failures + cmocka_run_group_tests(with_cuda, prepare_load, NULL);
}
