#include "sources/source.h"

#include "sources/perf/perf_source.h"

const struct source *const source = &perf_source;
