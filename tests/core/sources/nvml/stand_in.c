#include "stand_in.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SUCCESS, UNINITIALIZED, INVALID_ARGUMENT, NOT_SUPPORTED, NO_PERMISSION };

struct stand_in stand_in = {.lock = PTHREAD_MUTEX_INITIALIZER,
                            .gpu_count = 3,
                            .energy = 7000000000000,
                            .used_memory = 5ULL << 30};

static const struct gpu {
    const char *name;
    const char *uuid;
    int major, minor;
    unsigned offset; /* tells its readings from the other's */
} gpus[] = {{"NVIDIA Stand-in 80GB", "GPU-a", 9, 0, 0}, {"Tesla Old", "GPU-b", 3, 7, 1}};

static pid_t connected_process;

static int enter(void)
{
    pthread_mutex_lock(&stand_in.lock);
    pthread_mutex_unlock(&stand_in.lock);
    if (stand_in.users && connected_process != getpid())
        abort();
    stand_in.calls++;
    stand_in.calling_thread = (int)syscall(SYS_gettid);
    return stand_in.failure ? stand_in.failure : stand_in.users ? SUCCESS : UNINITIALIZED;
}

#define GIVE(place, value) (*(place) = (value), enter())

int nvmlInit_v2(void)
{
    volatile char deep_frame[256 * 1024];
    for (size_t i = sizeof deep_frame; i > 0; i -= 1024)
        deep_frame[i - 1] = 0;
    /* The real one reads files, and may load CUDA's library and run nvidia-modprobe. */
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file || fgetc(file) == EOF || fclose(file) != 0)
        abort();
    dlclose(dlopen("libc.so.6", RTLD_NOW));
    const pid_t helper = stand_in.initialisations < 3 ? fork() : -1;
    if (helper == 0)
        _exit(EXIT_SUCCESS);
    if (helper > 0)
        waitpid(helper, NULL, 0);
    enter();
    if (stand_in.failure)
        return stand_in.failure;
    connected_process = getpid();
    stand_in.initialisations++;
    stand_in.users++;
    return SUCCESS;
}

int nvmlShutdown(void)
{
    enter();
    return stand_in.users-- > 0 ? SUCCESS : (abort(), UNINITIALIZED);
}

int nvmlDeviceGetCount_v2(unsigned *count)
{
    return GIVE(count, (unsigned)stand_in.gpu_count);
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, const struct gpu **gpu)
{
    return index >= 2 ? NO_PERMISSION : GIVE(gpu, &gpus[index]);
}

int nvmlDeviceGetName(const struct gpu *gpu, char *name, unsigned size)
{
    snprintf(name, size, "%s", gpu->name);
    return enter();
}

int nvmlDeviceGetUUID(const struct gpu *gpu, char *uuid, unsigned size)
{
    snprintf(uuid, size, "%s", gpu->uuid);
    return enter();
}

int nvmlDeviceGetCudaComputeCapability(const struct gpu *gpu, int *major, int *minor)
{
    *major = gpu->major;
    return GIVE(minor, gpu->minor);
}

int nvmlDeviceGetPowerUsage(const struct gpu *gpu, unsigned *power)
{
    return GIVE(power, 250000 + gpu->offset);
}

int nvmlDeviceGetPowerManagementLimit(const struct gpu *gpu, unsigned *limit)
{
    return GIVE(limit, 600000 + gpu->offset);
}

int nvmlDeviceGetPowerManagementLimitConstraints(const struct gpu *gpu, unsigned *least,
                                                 unsigned *most)
{
    *least = 200000 + gpu->offset;
    return GIVE(most, 700000 + gpu->offset);
}

static unsigned long long energy_in_file(void)
{
    const char *path = getenv("STAND_IN_ENERGY");
    FILE *file = path ? fopen(path, "re") : NULL;
    char text[32] = "";
    if (file && !fgets(text, sizeof text, file))
        text[0] = '\0';
    if (file)
        fclose(file);
    return strtoull(text, NULL, 10);
}

int nvmlDeviceGetTotalEnergyConsumption(const struct gpu *gpu, unsigned long long *energy)
{
    stand_in.energy_calls++;
    if (stand_in.energy_microseconds)
        usleep((unsigned)stand_in.energy_microseconds);
    return gpu != gpus ? NOT_SUPPORTED : GIVE(energy, stand_in.energy + energy_in_file());
}

#ifndef OLD_DRIVER
struct field {
    unsigned id, scope;
    long long timestamp, latency;
    int type, result;
    unsigned value, rest_of_union;
};

int nvmlDeviceGetFieldValues(const struct gpu *gpu, int count, struct field *fields)
{
    for (struct field *field = fields; field < fields + count; field++) {
        field->result = gpu == gpus && field->id == 186 && !field->scope ? SUCCESS : NOT_SUPPORTED;
        field->type = 1;
        field->value = 260000;
        field->rest_of_union = ~0U;
    }
    return enter();
}
#endif

struct utilisation {
    unsigned gpu, memory;
};

int nvmlDeviceGetUtilizationRates(const struct gpu *gpu, struct utilisation *rates)
{
    return GIVE(rates, ((struct utilisation){90 + gpu->offset, 40 + gpu->offset}));
}

struct memory {
    unsigned long long total, free, used;
};

int nvmlDeviceGetMemoryInfo(const struct gpu *gpu, struct memory *memory)
{
    const unsigned long long total = 80ULL << 30, used = stand_in.used_memory + gpu->offset;
    return GIVE(memory, ((struct memory){total, total - used, used}));
}

int nvmlDeviceGetTemperature(const struct gpu *gpu, int sensor, unsigned *celsius)
{
    return sensor ? INVALID_ARGUMENT : GIVE(celsius, 55 + gpu->offset);
}

int nvmlDeviceGetFanSpeed(const struct gpu *gpu, unsigned *speed)
{
    return GIVE(speed, 30 + gpu->offset);
}

int nvmlDeviceGetClockInfo(const struct gpu *gpu, unsigned domain, unsigned *rate)
{
    return GIVE(rate, 1000 + 100 * domain + gpu->offset);
}

int nvmlDeviceGetMaxClockInfo(const struct gpu *gpu, unsigned domain, unsigned *rate)
{
    return GIVE(rate, 2000 + 100 * domain + gpu->offset);
}

int nvmlDeviceGetPerformanceState(const struct gpu *gpu, int *state)
{
    return GIVE(state, gpu == gpus ? 2 : 32);
}

int nvmlDeviceGetTotalEccErrors(const struct gpu *gpu, unsigned type, unsigned counter,
                                unsigned long long *count)
{
    return gpu != gpus ? NOT_SUPPORTED : GIVE(count, 500 + 100 * counter + 10 * type);
}

int nvmlDeviceGetMemoryErrorCounter(const struct gpu *gpu, unsigned type, unsigned counter,
                                    unsigned location, unsigned long long *count)
{
    return gpu != gpus ? NOT_SUPPORTED : GIVE(count, 100 + 100 * counter + 10 * type + location);
}
