/* papi_hardware_avail: the CPU and the GPUs, as the library's device calls describe them. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/ui/display.h"

enum { KEY_WIDTH = 38 };

#define PRINT_ROW(key, format, ...) printf("%-*s: " format "\n", KEY_WIDTH, key, __VA_ARGS__)

struct device_type {
    void *handle;
    int id, vendor_id, count;
    const char *vendor, *status;
};

struct device {
    void *type;
    int id;
};

/* Whether the library knows the attribute. Any other failure ends the program. */
static bool get(struct device device, PAPI_dev_attr_e attribute, void *value)
{
    const int result = PAPI_get_dev_attr(device.type, device.id, attribute, value);
    classic_require(result == PAPI_ENOSUPP ? PAPI_OK : result);
    return result == PAPI_OK;
}

static unsigned number_or_0(struct device device, PAPI_dev_attr_e attribute)
{
    unsigned number;
    return get(device, attribute, &number) ? number : 0;
}

static void print_name(struct device device, PAPI_dev_attr_e attribute)
{
    const char *name;
    if (!get(device, attribute, &name))
        return;
    printf("%-*s: ", KEY_WIDTH, "Name");
    display_text(stdout, name);
    putchar('\n');
}

static void print_if_known(const char *key, unsigned number)
{
    if (number)
        PRINT_ROW(key, "%u", number);
}

static void print_caches(struct device cpu)
{
#define CACHE(key, name)                                                                           \
    {                                                                                              \
        key, PAPI_DEV_ATTR__CPU_UINT_##name##_CACHE_SIZE,                                          \
            PAPI_DEV_ATTR__CPU_UINT_##name##_CACHE_LINE_SIZE,                                      \
            PAPI_DEV_ATTR__CPU_UINT_##name##_CACHE_LINE_COUNT,                                     \
            PAPI_DEV_ATTR__CPU_UINT_##name##_CACHE_ASSOC                                           \
    }
    static const struct {
        const char *key;
        PAPI_dev_attr_e size, line_size, line_count, ways;
    } caches[] = {CACHE("L1i Cache", L1I), CACHE("L1d Cache", L1D), CACHE("L2 Cache", L2U),
                  CACHE("L3 Cache", L3U)};
#undef CACHE
    for (size_t i = 0; i < sizeof caches / sizeof *caches; i++) {
        const unsigned size = number_or_0(cpu, caches[i].size);
        if (size)
            PRINT_ROW(caches[i].key, "Size/LineSize/Lines/Assoc %uKB/%uB/%u/%u%s", size / 1024,
                      number_or_0(cpu, caches[i].line_size), number_or_0(cpu, caches[i].line_count),
                      number_or_0(cpu, caches[i].ways),
                      preamble_machine()->simulated ? " (modelled)" : "");
    }
}

/* The CPUs that are online, whose numbers may have gaps. */
struct cpus {
    unsigned *nodes; /* of each number, or OFFLINE */
    unsigned end, online;
};

#define OFFLINE UINT_MAX

static struct cpus find_cpus(struct device device)
{
    struct cpus cpus = {.end = number_or_0(device, PAPI_DEV_ATTR__CPU_UINT_THREAD_COUNT)};
    cpus.nodes = classic_allocate(cpus.end, sizeof *cpus.nodes);
    for (unsigned cpu = 0; cpu < cpus.end; cpu++) {
        if (PAPI_get_dev_attr(device.type, (int)cpu, PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY,
                              &cpus.nodes[cpu]) == PAPI_OK)
            cpus.online++;
        else
            cpus.nodes[cpu] = OFFLINE;
    }
    return cpus;
}

static void print_memory_nodes(void *type, unsigned node_count, const struct cpus *cpus)
{
    for (unsigned node = 0; node < node_count; node++) {
        unsigned mebibytes;
        if (PAPI_get_dev_attr(type, (int)node, PAPI_DEV_ATTR__CPU_UINT_NUMA_MEM_SIZE, &mebibytes) ==
            PAPI_OK)
            printf("Numa Node %u %-26s: %uMB\n", node, "Memory", mebibytes);
        printf("Numa Node %u %-26s: ", node, "Threads");
        for (unsigned cpu = 0; cpu < cpus->end; cpu++)
            if (cpus->nodes[cpu] == node)
                printf("%u ", cpu);
        putchar('\n');
    }
}

static void print_cpu(const struct device_type *type, struct device cpu)
{
    PRINT_ROW("Vendor", "%s (%d,0x%x)", type->vendor, type->vendor_id, (unsigned)type->vendor_id);
    PRINT_ROW("Id", "%d", cpu.id);
    print_name(cpu, PAPI_DEV_ATTR__CPU_CHAR_NAME);
    const unsigned family = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_FAMILY);
    const unsigned model = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_MODEL);
    const unsigned stepping = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_STEPPING);
    PRINT_ROW("CPUID", "Family/Model/Stepping %u/%u/%u 0x%02x/0x%02x/0x%02x", family, model,
              stepping, family, model, stepping);
    const unsigned sockets = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_SOCKET_COUNT);
    const unsigned nodes = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_NUMA_COUNT);
    const unsigned cores = number_or_0(cpu, PAPI_DEV_ATTR__CPU_UINT_CORE_COUNT);
    const struct cpus cpus = find_cpus(cpu);
    const unsigned threads = cpus.online;
    print_if_known("Sockets", sockets);
    print_if_known("Numa regions", nodes);
    print_if_known("Cores per socket", cores);
    print_if_known("Cores per NUMA region", nodes ? threads / nodes : 0);
    /* Rounded up, since only some cores of a hybrid CPU have two. */
    const unsigned all_cores = sockets * cores;
    print_if_known("SMT threads per core", all_cores ? (threads + all_cores - 1) / all_cores : 0);
    print_caches(cpu);
    print_memory_nodes(cpu.type, nodes, &cpus);
    free(cpus.nodes);
}

static void print_nvidia_gpu(struct device gpu)
{
    static const struct {
        const char *key;
        PAPI_dev_attr_e attribute;
        bool is_yes_or_no;
    } rows[] = {
        {"Warp size", PAPI_DEV_ATTR__CUDA_UINT_WARP_SIZE, false},
        {"Max threads per block", PAPI_DEV_ATTR__CUDA_UINT_THR_PER_BLK, false},
        {"Max blocks per multiprocessor", PAPI_DEV_ATTR__CUDA_UINT_BLK_PER_SM, false},
        {"Max shared memory per block", PAPI_DEV_ATTR__CUDA_UINT_SHM_PER_BLK, false},
        {"Max shared memory per multiprocessor", PAPI_DEV_ATTR__CUDA_UINT_SHM_PER_SM, false},
        {"Max block dim x", PAPI_DEV_ATTR__CUDA_UINT_BLK_DIM_X, false},
        {"Max block dim y", PAPI_DEV_ATTR__CUDA_UINT_BLK_DIM_Y, false},
        {"Max block dim z", PAPI_DEV_ATTR__CUDA_UINT_BLK_DIM_Z, false},
        {"Max grid dim x", PAPI_DEV_ATTR__CUDA_UINT_GRD_DIM_X, false},
        {"Max grid dim y", PAPI_DEV_ATTR__CUDA_UINT_GRD_DIM_Y, false},
        {"Max grid dim z", PAPI_DEV_ATTR__CUDA_UINT_GRD_DIM_Z, false},
        {"Multiprocessor count", PAPI_DEV_ATTR__CUDA_UINT_SM_COUNT, false},
        {"Multiple kernels per context", PAPI_DEV_ATTR__CUDA_UINT_MULTI_KERNEL, true},
        {"Can map host memory", PAPI_DEV_ATTR__CUDA_UINT_MAP_HOST_MEM, true},
        {"Can overlap compute and data transfer", PAPI_DEV_ATTR__CUDA_UINT_MEMCPY_OVERLAP, true},
        {"Has unified addressing", PAPI_DEV_ATTR__CUDA_UINT_UNIFIED_ADDR, true},
        {"Has managed memory", PAPI_DEV_ATTR__CUDA_UINT_MANAGED_MEM, true}};
    PRINT_ROW("Id", "%d", gpu.id);
    unsigned long uid;
    if (get(gpu, PAPI_DEV_ATTR__CUDA_ULONG_UID, &uid))
        PRINT_ROW("UID", "%lu", uid);
    print_name(gpu, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        unsigned number;
        if (!get(gpu, rows[i].attribute, &number))
            continue;
        if (rows[i].is_yes_or_no)
            PRINT_ROW(rows[i].key, "%s", number ? "yes" : "no");
        else
            PRINT_ROW(rows[i].key, "%u", number);
    }
    unsigned major, minor;
    if (get(gpu, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR, &major) &&
        get(gpu, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MINOR, &minor))
        PRINT_ROW("Compute capability", "%u.%u", major, minor);
}

static void print_devices(const struct device_type *type)
{
    if (type->id != PAPI_DEV_TYPE_ID__CPU && type->count > 0)
        PRINT_ROW("Vendor", "%s", type->vendor);
    for (struct device device = {type->handle, 0}; device.id < type->count; device.id++) {
        if (type->id == PAPI_DEV_TYPE_ID__CPU)
            print_cpu(type, device);
        else if (type->id == PAPI_DEV_TYPE_ID__CUDA)
            print_nvidia_gpu(device);
        putchar('\n');
    }
}

static size_t find_types(struct device_type types[PAPI_DEV_TYPE_ID__MAX_NUM])
{
    size_t count = 0;
    for (void *handle; count < PAPI_DEV_TYPE_ID__MAX_NUM; count++) {
        const int result = PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__ALL, &handle);
        if (result == PAPI_EINVAL)
            break;
        classic_require(result);
        struct device_type *type = &types[count];
        type->handle = handle;
        classic_require(PAPI_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__INT_PAPI_ID, &type->id));
        classic_require(
            PAPI_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__INT_COUNT, &type->count));
        classic_require(
            PAPI_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__CHAR_NAME, &type->vendor));
        classic_require(
            PAPI_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__CHAR_STATUS, &type->status));
        if (type->id == PAPI_DEV_TYPE_ID__CPU)
            classic_require(PAPI_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__INT_VENDOR_ID,
                                                   &type->vendor_id));
    }
    return count;
}

static void print_heading(const char *title)
{
    printf("\n%s ", title);
    classic_print_rule('-', PREAMBLE_WIDTH - (int)strlen(title) - 1);
}

static int run(int argc, char **argv)
{
    command_option(argc, argv, "", NULL);
    command_refuse_operands(argc, argv);
    classic_start_library();
    struct device_type types[PAPI_DEV_TYPE_ID__MAX_NUM];
    const size_t count = find_types(types);

    print_heading("Device Summary");
    puts("Vendor           DevCount ");
    for (size_t i = 0; i < count; i++) {
        printf("%-18s (%d)\n \\-> Status: ", types[i].vendor, types[i].count);
        display_text(stdout, types[i].status);
        puts("\n");
    }
    print_heading("Device Information");
    for (size_t i = 0; i < count; i++)
        print_devices(&types[i]);
    classic_print_rule('-', PREAMBLE_WIDTH);
    return EXIT_SUCCESS;
}

const struct command papi_hardware_avail = {
    .name = "papi_hardware_avail",
    .help = "Usage: papi_hardware_avail\n"
            "\n"
            "Shows the CPU with its caches and memory nodes, and NVIDIA's GPUs. A row is left out\n"
            "if its value is not known.\n",
    .run = run,
};
