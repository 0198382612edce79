#include "sources/source.h"

#include "sources/perf/perf_source.h"

const uint64_t zero_origin[MAX_TOTALS] = {0};

const struct source *const source = &perf_source;
