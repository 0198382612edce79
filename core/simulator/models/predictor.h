/* Gshare: a branch's address and the recent outcomes together choose a two-bit counter. */
#ifndef SIMULATOR_MODELS_PREDICTOR_H
#define SIMULATOR_MODELS_PREDICTOR_H

#include <stddef.h>

#include "simulator/models/record.h"
#include "simulator/models/site.h"

enum { PREDICTIONS = 1 << 14 };

/* Zeroed, it expects that no branch is taken, though not firmly. */
struct predictor {
    uint64_t history; /* the latest outcome is in bit 0 */
    uint8_t predictions[PREDICTIONS];
};

/* Returns the number of mispredictions. */
uint64_t predictor_run(struct predictor *predictor, const uint64_t *records, size_t count,
                       struct charges charges);

#endif
