/* Hardware information and device attributes of machines that are written out as /proc and /sys. */
#include <stdio.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

#define CPUS "/sys/devices/system/cpu"
#define NODES "/sys/devices/system/node"
#define MACHINE_TEST(test) cmocka_unit_test_setup_teardown(test, fake_machine_up, fake_machine_down)

static void cpu_file(int cpu, const char *folder, const char *name, const char *text)
{
    char path[128];
    snprintf(path, sizeof path, CPUS "/cpu%d/%s/%s", cpu, folder, name);
    fake_file(path, text);
}

static void add_cache(const char *folder, const char *level, const char *type, const char *size,
                      const char *ways)
{
    cpu_file(0, folder, "level", level);
    cpu_file(0, folder, "type", type);
    if (size) {
        cpu_file(0, folder, "size", size);
        cpu_file(0, folder, "ways_of_associativity", ways);
        cpu_file(0, folder, "coherency_line_size", "64");
    }
}

/* Two sockets of three cores with two threads each. Node 9 has memory alone. */
static void record_server(void)
{
    fake_file("/proc/cpuinfo", "processor\t: 0\nvendor_id\t: GenuineIntel\ncpu family\t: 6\n"
                               "model\t\t: 143\nmodel name\t: Xeon Max\nstepping\t: 8\n"
                               "cpu MHz\t\t: 1900.125\n");
    fake_file(CPUS "/online", "0-11");
    for (int cpu = 0; cpu < 12; cpu++) {
        char threads[16];
        snprintf(threads, sizeof threads, "%d,%d", cpu % 6, cpu % 6 + 6);
        cpu_file(cpu, "topology", "thread_siblings_list", threads);
        cpu_file(cpu, "topology", "core_siblings_list", cpu % 6 < 3 ? "0-2,6-8" : "3-5,9-11");
    }
    cpu_file(0, "cpufreq", "cpuinfo_max_freq", "3500000");
    cpu_file(0, "cpufreq", "cpuinfo_min_freq", "800000");
    add_cache("cache/index0", "1", "Data", "48K", "12");
    add_cache("cache/index1", "1", "Instruction", "32K", "8");
    add_cache("cache/index2", "2", "Unified", "2048K", "16");
    add_cache("cache/index3", "3", "Unified", "107520K", "15");
    fake_file(NODES "/online", "0,8-9");
    fake_file(NODES "/has_cpu", "0,8");
    fake_file(NODES "/node0/cpulist", "0-2,6-8");
    fake_file(NODES "/node8/cpulist", "3-5,9-11");
    fake_file(NODES "/node9/cpulist", "");
    fake_file(NODES "/node9/meminfo", "Node 9 MemTotal:       16777216 kB\nNode 9 MemFree: 1 kB");
}

static void a_server(void **state)
{
    record_server();
    static const PAPI_hw_info_t expected = {
        .ncpu = 6,
        .threads = 2,
        .cores = 3,
        .sockets = 2,
        .nnodes = 3,
        .totalcpus = 12,
        .vendor = PAPI_VENDOR_INTEL,
        .vendor_string = "GenuineIntel",
        .model = 143,
        .model_string = "Xeon Max",
        .revision = 8,
        .cpuid_family = 6,
        .cpuid_model = 143,
        .cpuid_stepping = 8,
        .cpu_max_mhz = 3500,
        .cpu_min_mhz = 800,
        .mem_hierarchy = {3,
                          {{.cache = {{PAPI_MH_TYPE_DATA, 48 << 10, 64, 768, 12},
                                      {PAPI_MH_TYPE_INST, 32 << 10, 64, 512, 8}}},
                           {.cache = {{PAPI_MH_TYPE_UNIFIED, 2 << 20, 64, 32768, 16}}},
                           {.cache = {{PAPI_MH_TYPE_UNIFIED, 105 << 20, 64, 1720320, 15}}}}},
        .mhz = 3500,
        .clock_mhz = 3500};
    assert_memory_equal(PAPI_get_hardware_info(), &expected, sizeof expected);
}

static void *cpu_handle(void)
{
    void *handle = NULL;
    void *next = NULL;
    assert_ok(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__CPU, &handle));
    assert_result(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__CPU, &next), PAPI_EINVAL);
    assert_result(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__ROCM, &next), PAPI_EINVAL);
    return handle;
}

/* Returns the number, or the error. */
static int figure(int id, PAPI_dev_attr_e attribute)
{
    int value;
    const int result = PAPI_get_dev_attr(cpu_handle(), id, attribute, &value);
    return result == PAPI_OK ? value : result;
}

static void the_servers_device(void **state)
{
    record_server();
    static const int expected[] = {32 << 10, 48 << 10, 2 << 20, 105 << 20, /* sizes */
                                   64,       64,       64,      64,        /* lines' sizes */
                                   512,      768,      32768,   1720320,   /* lines */
                                   8,        12,       16,      15,        /* ways */
                                   2,        3,        3,       12,        /* topology */
                                   6,        143,      8};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(figure(0, PAPI_DEV_ATTR__CPU_UINT_L1I_CACHE_SIZE + i), expected[i]);
    assert_int_equal(figure(8, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY), 0);
    assert_int_equal(figure(9, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY), 1);
    assert_int_equal(figure(1, PAPI_DEV_ATTR__CPU_UINT_THR_PER_NUMA), 6);
    assert_int_equal(figure(2, PAPI_DEV_ATTR__CPU_UINT_THR_PER_NUMA), 0);
    assert_int_equal(figure(2, PAPI_DEV_ATTR__CPU_UINT_NUMA_MEM_SIZE), 16384);
    assert_refused(figure(12, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY), PAPI_EINVAL, "CPU 12");
    assert_refused(figure(3, PAPI_DEV_ATTR__CPU_UINT_THR_PER_NUMA), PAPI_EINVAL, "node 3");
    assert_refused(figure(-1, PAPI_DEV_ATTR__CPU_UINT_NUMA_MEM_SIZE), PAPI_EINVAL, "node -1");
    assert_refused(figure(0, PAPI_DEV_ATTR__CUDA_UINT_WARP_SIZE), PAPI_ENOSUPP, "GPU");

    const char *text;
    int number;
    assert_ok(PAPI_get_dev_attr(cpu_handle(), 0, PAPI_DEV_ATTR__CPU_CHAR_NAME, &text));
    assert_string_equal(text, "Xeon Max");
    assert_ok(PAPI_get_dev_type_attr(cpu_handle(), PAPI_DEV_TYPE_ATTR__CHAR_NAME, &text));
    assert_string_equal(text, "GenuineIntel");
    assert_ok(PAPI_get_dev_type_attr(cpu_handle(), PAPI_DEV_TYPE_ATTR__INT_VENDOR_ID, &number));
    assert_int_equal(number, PAPI_VENDOR_INTEL);
    assert_refused(PAPI_get_dev_type_attr(&number, PAPI_DEV_TYPE_ATTR__INT_COUNT, &number),
                   PAPI_EINVAL, "handle");
}

/* Its kernel has no NUMA and gives no cache's size, and its CPU 2 is off line. */
static void a_sparse_arm_machine(void **state)
{
    fake_file("/proc/cpuinfo", "CPU implementer\t: 0x46\nCPU architecture: 8\nCPU variant\t: 0x1\n"
                               "CPU part\t: 0x001\nCPU revision\t: 3\n");
    fake_file("/proc/meminfo", "MemTotal:       2097152 kB");
    fake_file(CPUS "/online", "0-1,3");
    add_cache("cache/index0", "1", "Data", NULL, NULL);
    const PAPI_hw_info_t *info = PAPI_get_hardware_info();
    assert_int_equal(info->vendor, PAPI_VENDOR_ARM_FUJITSU);
    assert_string_equal(info->vendor_string, "ARM_FUJITSU");
    assert_true(info->cpuid_family == 8 && info->cpuid_model == 1 && info->revision == 3);
    assert_true(info->totalcpus == 4 && info->ncpu == 3 && info->cores == 3 && info->nnodes == 1);
    assert_int_equal(info->mem_hierarchy.levels, 0);
    assert_refused(figure(0, PAPI_DEV_ATTR__CPU_UINT_L1D_CACHE_SIZE), PAPI_ENOSUPP, "L1D");
    assert_int_equal(figure(3, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY), 0);
    assert_int_equal(figure(2, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY), PAPI_EINVAL);
    assert_int_equal(figure(0, PAPI_DEV_ATTR__CPU_UINT_NUMA_MEM_SIZE), 2048);
}

static void garbled_lists_leave_counts_that_can_divide(void **state)
{
    fake_file(CPUS "/online", "7-3");
    fake_file(NODES "/online", "0-99999999999");
    fake_file(NODES "/has_cpu", ",");
    const PAPI_hw_info_t *info = PAPI_get_hardware_info();
    assert_true(info->totalcpus > 0 && info->cores > 0 && info->ncpu > 0);
    assert_true(info->threads == 1 && info->sockets == 1 && info->nnodes == 1);
    assert_int_equal(info->vendor, PAPI_VENDOR_UNKNOWN);
}

static void each_figure_of_memory_has_its_line(void **state)
{
    PAPI_dmem_info_t memory;
    assert_refused(PAPI_get_dmem_info(&memory), PAPI_ESYS, "/proc/self/status");
    fake_file("/proc/self/status",
              "Name:\tx\nVmPeak:\t 1 kB\nVmSize:\t 2 kB\nVmLck:\t 9 kB\n"
              "VmHWM:\t 4 kB\nVmRSS:\t 3 kB\nRssFile:\t 1 kB\nRssShmem:\t 4 kB\n"
              "VmData:\t 8 kB\nVmStk:\t 10 kB\nVmExe:\t 6 kB\nVmLib:\t 7 kB");
    assert_ok(PAPI_get_dmem_info(&memory));
    const PAPI_dmem_info_t expected = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, memory.pagesize, PAPI_EINVAL};
    assert_memory_equal(&memory, &expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MACHINE_TEST(a_server),
        MACHINE_TEST(the_servers_device),
        MACHINE_TEST(a_sparse_arm_machine),
        MACHINE_TEST(garbled_lists_leave_counts_that_can_divide),
        MACHINE_TEST(each_figure_of_memory_has_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
