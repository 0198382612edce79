/* Adds up the bytes that accesses move. */
#ifndef SIMULATOR_MODELS_BYTES_H
#define SIMULATOR_MODELS_BYTES_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/protocol.h"

/* Takes at most MAX_RECORDS_IN_RUN records. */
void bytes_add_up(const uint64_t *records, size_t count, bool has_fast_paths,
                  uint64_t counters[SIM_COUNTERS]);

#endif
