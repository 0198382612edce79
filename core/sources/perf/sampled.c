#include "sources/perf/sampled.h"

#include "sources/perf/spec.h"
#include "sources/sampler.h"
#include "system/error.h"

int sampled_describe(const struct request *request, struct sampled_counter *counter)
{
    const struct encoding *encoding = request->counters[0].encoding;
    struct spec spec;
    spec_complete(request, &spec);
    if (spec.system_wide || spec.core_type == CORE_TYPE_TOP_DOWN)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: %s. Count it with `papi stat`, or in regions.",
                    request->counters[0].label,
                    spec.system_wide ? "it belongs to a whole CPU or socket, and to no instruction"
                                     : "the CPU's top-down counters take no samples");
    counter->attr = spec_attributes(&spec);
    counter->cpu = spec.cpu;
    /* With one kind of core, a generic event does not name the PMU, and finds all CPUs foreign. */
    if (spec.core_type)
        counter->foreign_cpus = encoding->foreign_cpus;
    counter->happens_in_kernel = encoding->kernel_only;
    if (spec.type == PERF_TYPE_SOFTWARE && spec.config == PERF_COUNT_SW_DUMMY)
        counter->weight = 0;
    return PAPI_OK;
}
