/* Measures the ceilings, which takes several seconds. */
#ifndef CLI_CEILINGS_MEASURE_H
#define CLI_CEILINGS_MEASURE_H

#include "cli/ceilings/figures.h"
#include "cli/ui/progress.h"

/* With a thread on each CPU. The progress may be NULL. After a failure, see error_sentence. */
bool ceilings_measure(const int *cpus, uint32_t threads, struct progress *progress,
                      struct ceilings *ceilings);

#endif
