/* Gives each kernel its ceilings and its bounds. */
#ifndef CLI_ROOFLINE_JUDGING_H
#define CLI_ROOFLINE_JUDGING_H

#include "cli/commands/roofline/results.h"

/* As ceilings_get. */
typedef bool ceiling_source(void *context, uint32_t threads, struct ceilings *ceilings);

/*
 * Similar numbers of threads become one, and none exceeds the CPUs. The most costly kernel comes
 * first afterwards. After a failure, error_sentence has the cause.
 */
bool judge_kernels(struct roofline *roofline, uint32_t cpus, ceiling_source *source, void *context);

#endif
