#include "sources/nvml/readings.h"

/* NVML's numbers for what it is asked. */
enum { GRAPHICS_CLOCK, SM_CLOCK, MEMORY_CLOCK };
enum { L1_CACHE, L2_CACHE, DEVICE_MEMORY, REGISTERS, PLACES };
enum { CORRECTED, UNCORRECTED };
enum { SINCE_DRIVER_LOADED = 0, DIE_SENSOR = 0, INSTANT_POWER_FIELD = 186 };
/* Positions in its answers. */
enum { OF_GPU, OF_MEMORY };
enum { TOTAL, FREE, USED };
enum { LEAST, MOST };

enum narrow_reading { POWER, POWER_LIMIT, TEMPERATURE, FAN_SPEED, PERFORMANCE_STATE };

static int ask_narrow(struct nvml_device *device, enum narrow_reading which, uint32_t *value)
{
    enum { UNKNOWN_STATE = 32 };
    switch (which) {
    case POWER:
        return NVML_CALL(power, device, value);
    case POWER_LIMIT:
        return NVML_CALL(power_limit, device, value);
    case TEMPERATURE:
        return NVML_CALL(temperature, device, DIE_SENSOR, value);
    case FAN_SPEED:
        return NVML_CALL(fan_speed, device, value);
    default: {
        const int result = NVML_CALL(performance_state, device, value);
        return result == NVML_SUCCESS && *value == UNKNOWN_STATE ? NVML_NO_DATA : result;
    }
    }
}

static int read_narrow(struct nvml_device *device, int which, uint64_t *value)
{
    uint32_t narrow = 0;
    const int result = ask_narrow(device, (enum narrow_reading)which, &narrow);
    *value = narrow;
    return result;
}

static int read_energy(struct nvml_device *device, int unused, uint64_t *value)
{
    (void)unused;
    return NVML_CALL(energy, device, value);
}

static int read_field(struct nvml_device *device, int id, uint64_t *value)
{
    enum { UNSIGNED_INT = 1, UNSIGNED_LONG_LONG = 3 };
    struct nvml_field field = {.id = (uint32_t)id};
    const int result = NVML_CALL(fields, device, 1, &field);
    if (result != NVML_SUCCESS || field.result != NVML_SUCCESS)
        return result != NVML_SUCCESS ? result : field.result;
    *value = field.type == UNSIGNED_INT ? field.value.narrow : field.value.wide;
    return field.type == UNSIGNED_INT || field.type == UNSIGNED_LONG_LONG ? NVML_SUCCESS
                                                                          : NVML_NOT_SUPPORTED;
}

static int read_utilisation(struct nvml_device *device, int which, uint64_t *value)
{
    uint32_t rates[2] = {0};
    const int result = NVML_CALL(utilisation, device, rates);
    *value = rates[which];
    return result;
}

static int read_memory(struct nvml_device *device, int which, uint64_t *value)
{
    uint64_t sizes[3] = {0};
    const int result = NVML_CALL(memory, device, sizes);
    *value = sizes[which];
    return result;
}

static int read_clock(struct nvml_device *device, int domain, uint64_t *value)
{
    uint32_t rate = 0;
    const int result = NVML_CALL(clock, device, domain, &rate);
    *value = rate;
    return result;
}

static int read_max_clock(struct nvml_device *device, int domain, uint64_t *value)
{
    uint32_t rate = 0;
    const int result = NVML_CALL(max_clock, device, domain, &rate);
    *value = rate;
    return result;
}

static int read_power_bound(struct nvml_device *device, int which, uint64_t *value)
{
    uint32_t bounds[2] = {0};
    const int result = NVML_CALL(power_bounds, device, &bounds[LEAST], &bounds[MOST]);
    *value = bounds[which];
    return result;
}

static int read_errors(struct nvml_device *device, int kind, uint64_t *value)
{
    return NVML_CALL(errors, device, kind, SINCE_DRIVER_LOADED, value);
}

static int read_errors_in(struct nvml_device *device, int which, uint64_t *value)
{
    return NVML_CALL(errors_in, device, which / PLACES, SINCE_DRIVER_LOADED, which % PLACES, value);
}

#define ROW(name_, read_, which_, units_, description_, ...)                                       \
    {                                                                                              \
        .name = (name_), .read = (read_), .which = (which_), .units = (units_),                    \
        .description = description_, __VA_ARGS__                                                   \
    }
#define ERROR_ROWS(prefix, place, words)                                                           \
    ROW(prefix "_single_ecc_errors", read_errors_in, CORRECTED *PLACES + (place), "",              \
        "Corrected errors in " words " since the driver was loaded"),                              \
        ROW(prefix "_double_ecc_errors", read_errors_in, UNCORRECTED *PLACES + (place), "",        \
            "Uncorrectable errors in " words " since the driver was loaded")

/* The GPU samples its power and its activity, and its energy is a sum of such samples. */
const struct reading readings[] = {
    ROW("power", read_narrow, POWER, "mW",
        "Power of the GPU and its memory; on GPUs after the A100, a mean over the last second",
        .is_estimate = true),
    ROW("gpu_inst_power", read_field, INSTANT_POWER_FIELD, "mW",
        "The latest sample of the GPU's power", .is_estimate = true),
    ROW("total_energy_consumption", read_energy, 0, "mJ",
        "Energy that the GPU has used, for all processes", .is_total = true, .is_estimate = true),
    ROW("gpu_utilization", read_utilisation, OF_GPU, "%",
        "Share of the latest sampling period in which a kernel ran", .is_estimate = true),
    ROW("memory_utilization", read_utilisation, OF_MEMORY, "%",
        "Share of the latest sampling period in which the GPU's memory was read or written",
        .is_estimate = true),
    ROW("total_memory", read_memory, TOTAL, "bytes", "Size of the GPU's memory"),
    ROW("unallocated_memory", read_memory, FREE, "bytes", "Free memory of the GPU"),
    ROW("allocated_memory", read_memory, USED, "bytes",
        "Memory of the GPU that all processes hold, and that the driver reserves"),
    ROW("temperature", read_narrow, TEMPERATURE, "degrees C", "Temperature of the GPU's die"),
    ROW("fan_speed", read_narrow, FAN_SPEED, "%",
        "Speed that the fan is set to, relative to its rated maximum"),
    ROW("pstate", read_narrow, PERFORMANCE_STATE, "",
        "Performance state, from 0 for the fastest to 15"),
    ROW("graphics_clock", read_clock, GRAPHICS_CLOCK, "MHz", "Present rate of the graphics clock"),
    ROW("sm_clock", read_clock, SM_CLOCK, "MHz", "Present clock rate of the multiprocessors"),
    ROW("memory_clock", read_clock, MEMORY_CLOCK, "MHz", "Present clock rate of the memory"),
    ROW("graphics_max_clock", read_max_clock, GRAPHICS_CLOCK, "MHz",
        "Highest rate of the graphics clock"),
    ROW("sm_max_clock", read_max_clock, SM_CLOCK, "MHz",
        "Highest clock rate of the multiprocessors"),
    ROW("memory_max_clock", read_max_clock, MEMORY_CLOCK, "MHz",
        "Highest clock rate of the memory"),
    ROW("power_management_limit", read_narrow, POWER_LIMIT, "mW",
        "Power above which the GPU slows down", .is_setting = true),
    ROW("power_management_limit_constraint_min", read_power_bound, LEAST, "mW",
        "Lowest power limit that can be set"),
    ROW("power_management_limit_constraint_max", read_power_bound, MOST, "mW",
        "Highest power limit that can be set"),
    ROW("total_ecc_errors", read_errors, CORRECTED, "",
        "Corrected errors in all of the GPU since the driver was loaded"),
    ERROR_ROWS("l1", L1_CACHE, "the L1 caches"),
    ERROR_ROWS("l2", L2_CACHE, "the L2 cache"),
    ERROR_ROWS("memory", DEVICE_MEMORY, "the GPU's memory"),
    ERROR_ROWS("regfile", REGISTERS, "the registers"),
};

_Static_assert(sizeof readings / sizeof *readings == READING_COUNT, "one for each row");

int reading_named(struct span name)
{
    /* PAPI spells this one so. */
    if (span_is(name, "1l_double_ecc_errors"))
        name = span_of("l1_double_ecc_errors");
    for (int i = 0; i < READING_COUNT; i++)
        if (span_is(name, readings[i].name))
            return i;
    return -1;
}
