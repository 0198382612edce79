/* The part of NVIDIA's management library that we use, which is loaded only when it is needed. */
#ifndef SOURCES_NVML_LIBRARY_H
#define SOURCES_NVML_LIBRARY_H

#include <stdint.h>

/* The results that we tell apart. The negative one is our own. */
enum {
    NVML_NO_ANSWER = -1,
    NVML_SUCCESS = 0,
    NVML_NOT_SUPPORTED = 3,
    NVML_NO_PERMISSION = 4,
    NVML_DRIVER_NOT_LOADED = 9,
    NVML_FUNCTION_NOT_FOUND = 13,
    NVML_GPU_IS_LOST = 15,
    NVML_RESET_REQUIRED = 16,
    NVML_BLOCKED_BY_SYSTEM = 17,
    NVML_VERSION_MISMATCH = 18,
    NVML_NO_MEMORY = 20,
    NVML_NO_DATA = 21,
    NVML_GPU_NOT_FOUND = 28
};

enum { NVML_TEXT_SIZE = 96 }; /* of a name or a UUID */

struct nvml_device;

struct nvml_field {
    uint32_t id;
    uint32_t scope;
    int64_t timestamp;
    int64_t latency;
    int32_t type;
    int32_t result;
    union {
        uint32_t narrow;
        uint64_t wide;
    } value;
};

/* An older driver lacks some, so call them through NVML_CALL. */
extern struct nvml_functions {
    int (*initialise)(void);
    int (*shut_down)(void);
    int (*count)(uint32_t *count);
    int (*handle)(uint32_t index, struct nvml_device **device);
    int (*name)(struct nvml_device *device, char *name, uint32_t size);
    int (*uuid)(struct nvml_device *device, char *uuid, uint32_t size);
    int (*capability)(struct nvml_device *device, int *major, int *minor);
    int (*power)(struct nvml_device *device, uint32_t *milliwatts);
    int (*power_limit)(struct nvml_device *device, uint32_t *milliwatts);
    int (*power_bounds)(struct nvml_device *device, uint32_t *least, uint32_t *most);
    int (*energy)(struct nvml_device *device, uint64_t *millijoules);
    int (*fields)(struct nvml_device *device, int count, struct nvml_field *fields);
    int (*utilisation)(struct nvml_device *device, uint32_t gpu_and_memory[2]);
    int (*memory)(struct nvml_device *device, uint64_t total_free_and_used[3]);
    int (*temperature)(struct nvml_device *device, int sensor, uint32_t *celsius);
    int (*fan_speed)(struct nvml_device *device, uint32_t *percent);
    int (*clock)(struct nvml_device *device, int domain, uint32_t *megahertz);
    int (*max_clock)(struct nvml_device *device, int domain, uint32_t *megahertz);
    int (*performance_state)(struct nvml_device *device, uint32_t *state);
    int (*errors)(struct nvml_device *device, int kind, int period, uint64_t *count);
    int (*errors_in)(struct nvml_device *device, int kind, int period, int place, uint64_t *count);
} nvml __attribute__((visibility("hidden")));

#define NVML_CALL(function, ...)                                                                   \
    (nvml.function ? nvml.function(__VA_ARGS__) : NVML_FUNCTION_NOT_FOUND)

/* For one thread at a time. It stays loaded. */
int nvml_load(void);

/* Records the cause of an NVML result, with the remedy, and gives the code back. */
int nvml_refuse(int code, int result);

#endif
