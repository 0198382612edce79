/* Times each test at each size. */
#ifndef CLI_MEMORY_SWEEP_H
#define CLI_MEMORY_SWEEP_H

#include "cli/memory/results.h"
#include "cli/ui/progress.h"

/*
 * Fills in results that hold only their plan, and shows how far it is unless the progress is NULL.
 * After a failure, error_sentence has the cause.
 */
bool mem_sweep(struct mem_results *results, struct progress *progress);

#endif
