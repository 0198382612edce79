/* The machine's NVIDIA GPUs. NVML runs only while they are surveyed, or while someone holds it. */
#ifndef SOURCES_NVML_GPUS_H
#define SOURCES_NVML_GPUS_H

#include "sources/nvml/readings.h"
#include "system/life_cycle.h"

struct gpu {
    int result; /* NVML's. Unless that is success, nothing else is known. */
    char name[NVML_TEXT_SIZE];
    char uuid[NVML_TEXT_SIZE]; /* "" if unknown */
    int capability[2];         /* major and minor, or 0 */
    int reading_results[READING_COUNT];
};

struct gpus {
    const struct gpu *list; /* in NVML's order */
    uint32_t count;
};

/*
 * The first success holds for the life of the process, and means that at least one GPU answers.
 * Until then it takes the loader's lock, so it had better not run under the library's.
 */
int gpus_survey(struct gpus *gpus);

/* After a survey. */
int gpus_hold(void);
void gpus_drop(void);

struct gpu_counter {
    uint32_t gpu;
    uint32_t reading;
};

/*
 * For a holder, also in a signal handler. Gives NVML's result, and with a failure the index of
 * the counter. In a hurry, a value is taken again if it is younger than ten times its cost.
 */
int gpus_read(const struct gpu_counter *counters, uint32_t count, bool is_hurried, uint64_t *values,
              uint32_t *failed);

extern const struct life_part gpus_life;

#endif
