/* A row of core/tables/cpus/models.txt, with one range of its models. */
#ifndef SOURCES_PERF_CPUS_MODEL_H
#define SOURCES_PERF_CPUS_MODEL_H

#include "sources/perf/cpus/signature.h"

struct number_range {
    uint32_t first;
    uint32_t last;
};

/* The lists have spaces between their names. */
struct cpu_model {
    enum cpu_vendor vendor;
    uint32_t family;
    struct number_range models;
    struct number_range steppings;
    const char *tables;
    const char *pmus; /* of a hybrid CPU, one for each table */
    const char *other_libpfm_pmus;
};

#endif
