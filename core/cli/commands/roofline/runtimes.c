#include "cli/commands/roofline/runtimes.h"

#include <fnmatch.h>
#include <stddef.h>

static const struct runtime generated = {
    "generated code", "it is not the same in two runs, so mark regions in it", false};

/* The functions are for a runtime that is linked statically. */
static const struct {
    struct runtime runtime;
    const char *objects, *functions;
} waiting[] = {
    {{"OpenMP's runtime", "it shares out the work, and waits", true},
     "lib@(gomp|omp|iomp5|nvomp)[-.]*",
     "@(gomp_|GOMP_|__kmp)*"},
    {{"MPI", "it communicates, and waits", false},
     "@(lib@(mpi|mpich|mpich2|mpifort|mpi_mpifh|mpi_gnu*|mpi_cray|mpi_intel|open-pal|open-rte|pmix|"
     "uc[mpst]|fabric|psm2|papi_mpi).so*|mca_*|libmca_*)",
     "@(MPID|MPIR_|opal_|ompi_)*"},
    {{"waiting threads", "they spin until there is work", true},
     "",
     "@(?(__)?(GI___)sched_yield|blas_thread_server|exec_blas_async_wait|pthread_spin_lock)"},
};

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

const struct runtime *runtime_of(const struct code_profile *profile,
                                 const struct code_function *function)
{
    if (profile->counts->objects[function->object].kind == OBJECT_GENERATED)
        return &generated;
    for (size_t i = 0; i < sizeof waiting / sizeof *waiting; i++)
        if (matches(waiting[i].objects, profile->objects[function->object].name) ||
            matches(waiting[i].functions, function->name))
            return &waiting[i].runtime;
    return NULL;
}
