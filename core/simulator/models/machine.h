/*
 * The modelled machine. Each thread has a core to itself, with first- and second-level caches, a
 * data TLB and a branch predictor; the threads of a process share the third level.
 */
#ifndef SIMULATOR_MODELS_MACHINE_H
#define SIMULATOR_MODELS_MACHINE_H

#include <stddef.h>

#include "simulator/models/record.h"
#include "simulator/models/site.h"

enum model { MODEL_CACHES = 1, MODEL_TLB = 2, MODEL_PREDICTOR = 4, MODEL_BYTES = 8 };

/* Comes before any other call, and allocates nothing. */
void machine_configure(const struct geometry caches[SIM_CACHES]);
void machine_describe(struct sim_shapes *shapes);

/* Bracket a fork, in the parent and in the child. */
void machine_lock(void);
void machine_unlock(void);

/* An empty core, or NULL without memory. */
struct core *core_create(void);
void core_destroy(struct core *core);

/*
 * Puts the records through the given models, and adds to their counters, from SIM_L1_READS on.
 * Misses, write-backs and mispredictions are charged to sites too. The counts do not depend on how
 * a sequence is cut into runs.
 */
void core_run(struct core *core, unsigned models, const uint64_t *records, size_t count,
              struct charges charges, uint64_t counters[SIM_COUNTERS]);

#endif
