/* Names generated code from /tmp/perf-PID.map, which runtimes write for profilers on request. */
#ifndef CLI_PROFILING_SYMBOLS_PERF_MAP_H
#define CLI_PROFILING_SYMBOLS_PERF_MAP_H

#include "cli/profiling/symbols/named_code.h"

/* The points are in order. The run took so many seconds. It fails only for lack of memory. */
bool perf_map_name_points(struct named_code *code, int32_t pid, double seconds);

#endif
