/* Entry points that list devices and their attributes: the CPU, and NVIDIA's GPUs. */
#include <string.h>

#include "api/library.h"
#include "machine/topology.h"
#include "sources/nvml/gpus.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/stack.h"

/* The address of a type's element is its handle. */
enum { TYPE_COUNT = PAPI_DEV_TYPE_ID__CUDA + 1 };
static char types[TYPE_COUNT];

#define WORKING_STATUS "Device Initialized"

/* As in PAPI, a type is given even if the machine has no such device. */
int PAPI_enum_dev_type(int modifier, void **handle)
{
    static _Thread_local int next_type;
    REQUIRE_POINTER(handle);
    if (modifier & ~PAPI_DEV_TYPE_ENUM__ALL)
        return FAIL(PAPI_EINVAL, "%d is no mask of device types. Use PAPI_DEV_TYPE_ENUM__ALL.",
                    modifier);
    const bool rewinds = modifier == PAPI_DEV_TYPE_ENUM__FIRST;
    int type = rewinds ? PAPI_DEV_TYPE_ID__CPU : next_type;
    while (!rewinds && type < TYPE_COUNT && !(modifier >> type & 1))
        type++;
    next_type = rewinds || type == TYPE_COUNT ? 0 : type + 1;
    /* Every loop ends this way, so it is no failure to report. */
    if (type == TYPE_COUNT)
        return PAPI_EINVAL;
    *handle = &types[type];
    return PAPI_OK;
}

static bool is_gpu_type(const void *handle)
{
    return handle == &types[PAPI_DEV_TYPE_ID__CUDA];
}

static int require_cpu(const void *handle, const PAPI_hw_info_t **cpu)
{
    if (handle != &types[PAPI_DEV_TYPE_ID__CPU])
        return FAIL(PAPI_EINVAL, "The handle is no device type's. Get one from "
                                 "PAPI_enum_dev_type.");
    *cpu = PAPI_get_hardware_info();
    return *cpu ? PAPI_OK : PAPI_ESYS;
}

static int give_number(void *value, int number)
{
    *(int *)value = number;
    return PAPI_OK;
}

static int give_text(void *value, const char *text)
{
    *(const char **)value = text;
    return PAPI_OK;
}

static int refuse_type_attribute(PAPI_dev_type_attr_e attribute)
{
    return FAIL(PAPI_ENOSUPP, "%d is no attribute of a device type. Use a PAPI_DEV_TYPE_ATTR__*.",
                (int)attribute);
}

static int survey(struct gpus *gpus)
{
    library_lock();
    if (library_levels() == PAPI_NOT_INITED)
        components_read_disabled();
    library_unlock();
    TRY(component_require_enabled(component_named(span_of("nvml"))));
    return gpus_survey(gpus);
}

struct gpu_status {
    struct gpus gpus;
    const char *text;
};

/* Having no GPU is an answer, and no failure. */
static int find_gpu_status(struct gpu_status *status)
{
    static char reason[ERROR_SENTENCE_SIZE];
    const unsigned mark = error_shortage_mark();
    struct error_state earlier;
    error_set_aside(&earlier);
    status->text = survey(&status->gpus) == PAPI_OK ? WORKING_STATUS : reason;
    /* Programs keep the pointer, so the text changes only if the reason does. */
    library_lock();
    if (status->text == reason && strcmp(reason, error_sentence()) != 0)
        text_copy(reason, sizeof reason, error_sentence());
    library_unlock();
    error_restore(&earlier);
    return error_unless_shortage(mark, PAPI_OK);
}

static int give_gpu_type_attribute(PAPI_dev_type_attr_e attribute, void *value)
{
    struct gpu_status status = {.gpus.count = 0};
    switch (attribute) {
    case PAPI_DEV_TYPE_ATTR__INT_PAPI_ID:
        return give_number(value, PAPI_DEV_TYPE_ID__CUDA);
    case PAPI_DEV_TYPE_ATTR__INT_VENDOR_ID:
        return give_number(value, PAPI_VENDOR_UNKNOWN);
    case PAPI_DEV_TYPE_ATTR__CHAR_NAME:
        return give_text(value, "NVIDIA");
    case PAPI_DEV_TYPE_ATTR__INT_COUNT:
        TRY(find_gpu_status(&status));
        return give_number(value, (int)status.gpus.count);
    case PAPI_DEV_TYPE_ATTR__CHAR_STATUS:
        TRY(find_gpu_status(&status));
        return give_text(value, status.text);
    default:
        return refuse_type_attribute(attribute);
    }
}

int PAPI_get_dev_type_attr(void *handle, PAPI_dev_type_attr_e attribute, void *value)
{
    REQUIRE_POINTER(value);
    if (is_gpu_type(handle))
        return give_gpu_type_attribute(attribute, value);
    const PAPI_hw_info_t *cpu;
    TRY(require_cpu(handle, &cpu));
    switch (attribute) {
    case PAPI_DEV_TYPE_ATTR__INT_PAPI_ID:
        return give_number(value, PAPI_DEV_TYPE_ID__CPU);
    case PAPI_DEV_TYPE_ATTR__INT_VENDOR_ID:
        return give_number(value, cpu->vendor);
    case PAPI_DEV_TYPE_ATTR__CHAR_NAME:
        return give_text(value, cpu->vendor_string);
    case PAPI_DEV_TYPE_ATTR__INT_COUNT:
        return give_number(value, 1);
    case PAPI_DEV_TYPE_ATTR__CHAR_STATUS:
        return give_text(value, WORKING_STATUS);
    default:
        return refuse_type_attribute(attribute);
    }
}

/* The attributes come in fours: each figure for each of these caches in turn. */
static int give_cache_figure(void *value, const PAPI_mh_info_t *memory, unsigned position)
{
    static const struct {
        const char *name;
        int level;
        int type;
    } caches[] = {{"L1I", 0, PAPI_MH_TYPE_INST},
                  {"L1D", 0, PAPI_MH_TYPE_DATA},
                  {"L2", 1, PAPI_MH_TYPE_DATA},
                  {"L3", 2, PAPI_MH_TYPE_DATA}};
    const unsigned wanted = position % 4;
    for (int i = 0; i < PAPI_MH_MAX_LEVELS; i++) {
        const PAPI_mh_cache_info_t *cache = &memory->level[caches[wanted].level].cache[i];
        const int figures[] = {cache->size, cache->line_size, cache->num_lines,
                               cache->associativity};
        if (cache->type & caches[wanted].type)
            return give_number(value, figures[position / 4]);
    }
    /* Programs print these without looking at the result. */
    give_number(value, 0);
    return FAIL(PAPI_ENOSUPP, "The kernel describes no %s cache here. Do without its figures.",
                caches[wanted].name);
}

struct question {
    int (*find)(int id);
    int id;
};

static int ask(void *context)
{
    const struct question *question = context;
    return question->find(question->id);
}

static int give_if_found(void *value, int (*find)(int id), const char *kind, int id)
{
    const unsigned mark = error_shortage_mark();
    const int number = stack_run_with_room(ask, &(struct question){find, id});
    TRY(error_unless_shortage(mark, PAPI_OK));
    if (number < 0)
        return FAIL(PAPI_EINVAL, "No %s %d is online. Count from 0 to below their number.", kind,
                    id);
    return give_number(value, number);
}

/* PAPI's id of a GPU is Bernstein's hash of its UUID. */
static int give_gpu_id(void *value, const char *uuid)
{
    enum { SEED = 5381, FACTOR = 33 };
    unsigned long id = SEED;
    for (; *uuid; uuid++)
        id = id * FACTOR + (unsigned char)*uuid;
    *(unsigned long *)value = id;
    return PAPI_OK;
}

static int give_gpu_attribute(int id, PAPI_dev_attr_e attribute, void *value)
{
    if (attribute < PAPI_DEV_ATTR__CUDA_ULONG_UID ||
        attribute > PAPI_DEV_ATTR__CUDA_UINT_BLK_PER_SM)
        return FAIL(PAPI_ENOSUPP, "%d is no attribute of this GPU. Use a PAPI_DEV_ATTR__CUDA_*.",
                    (int)attribute);
    /* Programs print these without looking at the result. */
    if (attribute == PAPI_DEV_ATTR__CUDA_ULONG_UID)
        *(unsigned long *)value = 0;
    else if (attribute == PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME)
        give_text(value, "");
    else
        give_number(value, 0);

    struct gpus gpus;
    TRY(survey(&gpus));
    if (id < 0 || (uint32_t)id >= gpus.count)
        return FAIL(PAPI_EINVAL, "There is no GPU %d. Count from 0 to below their number.", id);
    const struct gpu *gpu = &gpus.list[id];
    if (gpu->result != NVML_SUCCESS)
        return nvml_refuse(PAPI_ENOSUPP, gpu->result);
    if (attribute == PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME)
        return give_text(value, gpu->name);
    if (attribute == PAPI_DEV_ATTR__CUDA_ULONG_UID && gpu->uuid[0])
        return give_gpu_id(value, gpu->uuid);
    if (attribute == PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR && gpu->capability[0])
        return give_number(value, gpu->capability[0]);
    if (attribute == PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MINOR && gpu->capability[0])
        return give_number(value, gpu->capability[1]);
    return FAIL(PAPI_ENOSUPP,
                "NVML does not tell attribute %d of a GPU. Ask CUDA's cudaDeviceGetAttribute.",
                (int)attribute);
}

int PAPI_get_dev_attr(void *handle, int id, PAPI_dev_attr_e attribute, void *value)
{
    REQUIRE_POINTER(value);
    if (is_gpu_type(handle))
        return give_gpu_attribute(id, attribute, value);
    const PAPI_hw_info_t *cpu;
    TRY(require_cpu(handle, &cpu));
    if (attribute >= PAPI_DEV_ATTR__CPU_UINT_L1I_CACHE_SIZE &&
        attribute <= PAPI_DEV_ATTR__CPU_UINT_L3U_CACHE_ASSOC)
        return give_cache_figure(value, &cpu->mem_hierarchy,
                                 attribute - PAPI_DEV_ATTR__CPU_UINT_L1I_CACHE_SIZE);
    switch (attribute) {
    case PAPI_DEV_ATTR__CPU_CHAR_NAME:
        return give_text(value, cpu->model_string);
    case PAPI_DEV_ATTR__CPU_UINT_SOCKET_COUNT:
        return give_number(value, cpu->sockets);
    case PAPI_DEV_ATTR__CPU_UINT_NUMA_COUNT:
        return give_number(value, cpu->nnodes);
    case PAPI_DEV_ATTR__CPU_UINT_CORE_COUNT:
        return give_number(value, cpu->cores);
    case PAPI_DEV_ATTR__CPU_UINT_THREAD_COUNT:
        return give_number(value, cpu->totalcpus);
    case PAPI_DEV_ATTR__CPU_UINT_FAMILY:
        return give_number(value, cpu->cpuid_family);
    case PAPI_DEV_ATTR__CPU_UINT_MODEL:
        return give_number(value, cpu->cpuid_model);
    case PAPI_DEV_ATTR__CPU_UINT_STEPPING:
        return give_number(value, cpu->cpuid_stepping);
    case PAPI_DEV_ATTR__CPU_UINT_NUMA_MEM_SIZE:
        return give_if_found(value, topology_mebibytes_in_node, "memory node", id);
    case PAPI_DEV_ATTR__CPU_UINT_THR_PER_NUMA:
        return give_if_found(value, topology_cpus_in_node, "memory node", id);
    case PAPI_DEV_ATTR__CPU_UINT_THR_NUMA_AFFINITY:
        return give_if_found(value, topology_node_of_cpu, "CPU", id);
    default:
        return FAIL(PAPI_ENOSUPP,
                    "%d is no attribute of a CPU. Use a PAPI_DEV_ATTR__CPU_*, or the handle of a "
                    "GPU's type.",
                    (int)attribute);
    }
}
