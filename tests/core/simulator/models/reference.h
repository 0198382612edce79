/* The modelled machine once more, as plainly as it can be written: one record at a time. */
#ifndef MODELS_REFERENCE_H
#define MODELS_REFERENCE_H

#include "simulator/protocol.h"

enum { REFERENCE_CORES = 2 };

struct reference *reference_create(const struct geometry caches[SIM_CACHES]);
void reference_destroy(struct reference *machine);
void reference_take(struct reference *machine, int core, unsigned models, uint64_t record,
                    uint64_t counters[SIM_COUNTERS]);

#endif
