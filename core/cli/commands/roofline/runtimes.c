#include "cli/commands/roofline/runtimes.h"

#include "cli/profiling/views/names.h"
#include "cli/profiling/views/parallel_runtimes.h"

static const struct runtime generated = {
    "generated code", "it is not the same in two runs, so mark regions in it", false};

/* How their functions' names begin, which tells them even if they are linked statically. */
static const struct {
    struct runtime runtime;
    const char *functions;
} waiting[] = {
    [RUNTIME_OPENMP] = {{"OpenMP's runtime", "it shares out the work, and waits", true},
                        "gomp_ GOMP_ __kmp"},
    [RUNTIME_MPI] = {{"MPI", "it communicates, and waits", false}, "MPID MPIR_ opal_ ompi_"},
    {{"waiting threads", "they spin until there is work", true},
     "sched_yield __sched_yield __GI___sched_yield blas_thread_server exec_blas_async_wait "
     "pthread_spin_lock"},
};

const struct runtime *runtime_of(const struct code_profile *profile,
                                 const struct code_function *function)
{
    if (profile->counts->objects[function->object].kind == OBJECT_GENERATED)
        return &generated;
    const enum parallel_runtime library =
        parallel_runtime_of(profile->objects[function->object].name);
    if (library != NO_PARALLEL_RUNTIME)
        return &waiting[library].runtime;
    for (size_t i = 0; i < sizeof waiting / sizeof *waiting; i++)
        if (name_begins_with_one_of(function->name, waiting[i].functions))
            return &waiting[i].runtime;
    return NULL;
}
