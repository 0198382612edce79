#include "sources/nvml/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "system/environment.h"
#include "system/error.h"

#define DRIVERS_LIBRARY "libnvidia-ml.so.1"

struct nvml_functions nvml;

static const struct {
    void *member;
    const char *name;
} symbols[] = {
    {&nvml.initialise, "nvmlInit_v2"},
    {&nvml.shut_down, "nvmlShutdown"},
    {&nvml.count, "nvmlDeviceGetCount_v2"},
    {&nvml.handle, "nvmlDeviceGetHandleByIndex_v2"},
    {&nvml.name, "nvmlDeviceGetName"},
    {&nvml.uuid, "nvmlDeviceGetUUID"},
    {&nvml.capability, "nvmlDeviceGetCudaComputeCapability"},
    {&nvml.power, "nvmlDeviceGetPowerUsage"},
    {&nvml.power_limit, "nvmlDeviceGetPowerManagementLimit"},
    {&nvml.power_bounds, "nvmlDeviceGetPowerManagementLimitConstraints"},
    {&nvml.energy, "nvmlDeviceGetTotalEnergyConsumption"},
    {&nvml.fields, "nvmlDeviceGetFieldValues"},
    {&nvml.utilisation, "nvmlDeviceGetUtilizationRates"},
    {&nvml.memory, "nvmlDeviceGetMemoryInfo"},
    {&nvml.temperature, "nvmlDeviceGetTemperature"},
    {&nvml.fan_speed, "nvmlDeviceGetFanSpeed"},
    {&nvml.clock, "nvmlDeviceGetClockInfo"},
    {&nvml.max_clock, "nvmlDeviceGetMaxClockInfo"},
    {&nvml.performance_state, "nvmlDeviceGetPerformanceState"},
    {&nvml.errors, "nvmlDeviceGetTotalEccErrors"},
    {&nvml.errors_in, "nvmlDeviceGetMemoryErrorCounter"},
};

/* Records the loader's words as the cause. */
static int open_file(const char *path, void **library)
{
    /* By name, or the linker would warn of them in every static program. */
    void *(*open_object)(const char *, int) = dlsym(RTLD_DEFAULT, "dlopen");
    char *(*take_error)(void) = dlsym(RTLD_DEFAULT, "dlerror");
    if (!open_object || !take_error)
        return FAIL(PAPI_ENOSUPP, "A static program cannot load NVIDIA's " DRIVERS_LIBRARY
                                  ". Link the program with the shared C library.");
    errno = 0;
    *library = open_object(path, RTLD_NOW | RTLD_LOCAL);
    if (*library)
        return PAPI_OK;
    error_note_shortage(errno);
    return FAIL(PAPI_ENOSUPP,
                "NVIDIA's management library does not load (%.300s). Install the GPU's driver, or "
                "set PAPI_NVML_MAIN to the path of " DRIVERS_LIBRARY ".",
                take_error());
}

static int open_in_toolkit(const char *toolkit, void **library)
{
    char *path;
    if (asprintf(&path, "%s/lib64/libnvidia-ml.so", toolkit) < 0)
        return FAIL_NO_MEMORY();
    const int result = open_file(path, library);
    free(path);
    return result;
}

/* In PAPI's order. */
static int open_library(void **library)
{
    const char *chosen = environment_text("PAPI_NVML_MAIN");
    const char *toolkit = environment_text("PAPI_CUDA_ROOT");
    if (!chosen && toolkit) {
        error_mute();
        const bool is_open = open_file(DRIVERS_LIBRARY, library) == PAPI_OK ||
                             open_in_toolkit(toolkit, library) == PAPI_OK;
        error_unmute();
        if (is_open)
            return PAPI_OK;
    }
    return open_file(chosen ? chosen : DRIVERS_LIBRARY, library);
}

int nvml_load(void)
{
    /* Set last, since another thread may fork meanwhile. */
    static bool is_loaded;
    if (is_loaded)
        return PAPI_OK;
    void *library;
    TRY(open_library(&library));
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        const void *address = dlsym(library, symbols[i].name);
        memcpy(symbols[i].member, &address, sizeof address);
    }
    /* The program's next dlerror must not tell of a function that this driver lacks. */
    dlerror();
    is_loaded = nvml.initialise != NULL;
    if (is_loaded)
        return PAPI_OK;
    dlclose(library);
    return FAIL(PAPI_ENOSUPP, "The library that was loaded as NVML has no nvmlInit_v2. Set "
                              "PAPI_NVML_MAIN to the path of the driver's " DRIVERS_LIBRARY ".");
}

static const char *cause_of(int result)
{
    switch (result) {
    case NVML_NO_ANSWER:
        return "NVML did not answer in time. The driver is busy, or a signal handler is reading "
               "while the code that it interrupted holds a lock that NVML needs.";
    case NVML_NOT_SUPPORTED:
        return "NVML has no such reading for this GPU. `papi_native_avail` lists those it has.";
    case NVML_FUNCTION_NOT_FOUND:
        return "NVIDIA's driver is too old to give it. Install a newer one.";
    case NVML_NO_PERMISSION:
    case NVML_BLOCKED_BY_SYSTEM:
        return "NVML denies this user or job the access. Ask the batch system for the GPU, or "
               "check the permissions of /dev/nvidia*.";
    case NVML_DRIVER_NOT_LOADED:
        return "NVIDIA's kernel driver is not running. Use a node with a GPU, or load the driver.";
    case NVML_VERSION_MISMATCH:
        return "NVML and NVIDIA's kernel driver are of different versions. Use the driver's own "
               "library, or restart the machine after the update.";
    case NVML_GPU_NOT_FOUND:
        return "NVML finds no GPU. Use a node that has one, and ask the batch system for it.";
    case NVML_GPU_IS_LOST:
    case NVML_RESET_REQUIRED:
        return "The GPU no longer answers its driver. It needs a reset.";
    case NVML_NO_DATA:
        return "NVML has no value for it at present. Try again later.";
    default:
        return NULL;
    }
}

int nvml_refuse(int code, int result)
{
    if (result == NVML_NO_MEMORY)
        return FAIL_NO_MEMORY();
    const char *cause = cause_of(result);
    return cause ? FAIL(code, "%s", cause)
                 : FAIL(code, "NVML failed with error %d. See whether `nvidia-smi` works.", result);
}
