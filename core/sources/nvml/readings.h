/* What a GPU can be asked, under PAPI's names. */
#ifndef SOURCES_NVML_READINGS_H
#define SOURCES_NVML_READINGS_H

#include <stdbool.h>

#include "sources/nvml/library.h"
#include "system/text.h"

struct reading {
    const char *name;
    /* Gives NVML's result. */
    int (*read)(struct nvml_device *device, int which, uint64_t *value);
    const char *units;
    const char *description;
    int which;
    bool is_total; /* or else a level */
    bool is_estimate;
    bool is_setting; /* which PAPI_write would change in PAPI */
};

enum { READING_COUNT = 29 };
extern __attribute__((visibility("hidden"))) const struct reading readings[];

/* Returns -1 for an unknown name. */
int reading_named(struct span name);

#endif
