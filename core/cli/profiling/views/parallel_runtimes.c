#include "cli/profiling/views/parallel_runtimes.h"

#include "cli/profiling/views/names.h"

enum parallel_runtime parallel_runtime_of(const char *library)
{
    static const char *const beginnings[] = {
        [RUNTIME_OPENMP] = "libgomp. libgomp- libomp. libomp- libiomp5. libnvomp.",
        [RUNTIME_MPI] = "libmpi. libmpi_ libmpich libmpifort. libopen-pal. libpmix. mca_btl_ "
                        "mca_pml_ mca_coll_ libfabric. libucp. libuct. libucs. libpsm2."};
    enum parallel_runtime runtime = 0;
    while (runtime < NO_PARALLEL_RUNTIME && !name_begins_with_one_of(library, beginnings[runtime]))
        runtime++;
    return runtime;
}
