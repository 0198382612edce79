#include "regions/mpi.h"

#include <dlfcn.h>
#include <errno.h>
#include <papillon.h>
#include <string.h>

#include "mpi/contract.h"
#include "regions/run.h"
#include "regions/session.h"
#include "system/environment.h"
#include "system/imports.h"
#include "system/life_cycle.h"
#include "system/program_calls.h"
#include "system/text.h"

/* A static program does without it. */
#pragma weak dlsym

/* A handle is an int or a pointer. */
typedef int abort_function(uintptr_t communicator, int status);

/* Open MPI's Fortran bindings call the second. */
static const char *const abort_names[] = {"MPI_Abort", "PMPI_Abort"};
enum { ABORT_NAMES = sizeof abort_names / sizeof *abort_names };

static abort_function *real_aborts[ABORT_NAMES];

/* What the loaded objects hold. */
struct survey {
    wrapper_attacher *attach;
    bool imports_mpi;
    bool imports_abort[ABORT_NAMES];
};

static void survey_import(const struct import *import, void *context)
{
    struct survey *survey = context;
    const char *name = import->name + (*import->name == 'P');
    if (*name != 'M' || strncmp(name, "MPI_", strlen("MPI_")) != 0 || !*import->slot)
        return;
    survey->imports_mpi = true;
    for (size_t i = 0; i < ABORT_NAMES; i++) {
        if (strcmp(import->name, abort_names[i]) != 0)
            continue;
        survey->imports_abort[i] = true;
        /* dlsym would miss an MPI that came with a plugin. */
        if (!real_aborts[i] && import_is_bound(import))
            real_aborts[i] = pointer_to(*import->slot);
    }
}

static int find_wrapper(struct dl_phdr_info *object, size_t size, void *survey)
{
    (void)size;
    return (((struct survey *)survey)->attach = object_noted(object, WRAPPER_NOTE)) != NULL;
}

static int survey_object(struct dl_phdr_info *object, size_t size, void *survey)
{
    (void)size;
    imports_visit(object, survey_import, survey);
    return 0;
}

static void load_wrapper(const char *path)
{
    /* By name, or the linker would warn of them in every static program. */
    void *(*open_object)(const char *, int) = dlsym(RTLD_DEFAULT, "dlopen");
    char *(*take_error)(void) = dlsym(RTLD_DEFAULT, "dlerror");
    if (open_object && take_error && !open_object(path, RTLD_NOW | RTLD_LOCAL))
        take_error();
}

/* The launcher kills the ranks of an aborted job, and often the caller too. */
static void before_abort(void)
{
    session_save_before(ENDING_MPI_ABORT);
}

static int save_and_abort(uintptr_t communicator, int status)
{
    before_abort();
    return CALL_PROGRAM(real_aborts[0], communicator, status);
}

static int save_and_abort_unprofiled(uintptr_t communicator, int status)
{
    before_abort();
    return CALL_PROGRAM(real_aborts[1], communicator, status);
}

static void redirect_aborts(const struct survey *survey)
{
    static abort_function *const ours[ABORT_NAMES] = {save_and_abort, save_and_abort_unprofiled};
    for (size_t i = 0; i < ABORT_NAMES; i++) {
        if (survey->imports_abort[i] && !real_aborts[i])
            real_aborts[i] = dlsym(RTLD_DEFAULT, abort_names[i]);
        if (real_aborts[i])
            imports_redirect(&(struct redirection){abort_names[i], (uintptr_t)real_aborts[i],
                                                   (uintptr_t)ours[i]},
                             1);
    }
}

/* Under another MPI's launcher, each process is rank 0 of a world of its own. */
static void take_place(int rank, int size)
{
    if (rank == this_run.rank)
        this_run.size = size;
}

static void watch(void)
{
    const char *path = environment_text(WRAPPER_VARIABLE);
    const bool is_off = path && span_is_one_of(span_of(path), "none 0 no off false");
    struct survey survey = {0};
    if (is_off || !dl_iterate_phdr(find_wrapper, &survey))
        dl_iterate_phdr(survey_object, &survey);
    /* A rank may load its MPI later, as Python does. */
    if ((survey.imports_mpi || this_run.size > 1) && path && !is_off) {
        load_wrapper(path);
        dl_iterate_phdr(find_wrapper, &survey);
    }
    if (!survey.attach) {
        redirect_aborts(&survey);
        return;
    }
    const bool lacks_size = this_run.rank != NO_RANK && this_run.size == UNKNOWN_SIZE;
    survey.attach(&(struct mpi_observer){papillon_mpi_enter, papillon_mpi_leave, before_abort,
                                         lacks_size ? take_place : NULL});
}

void mpi_watch(void)
{
    static atomic_bool is_done;
    if (atomic_exchange(&is_done, true) || !dlsym || life_loader_may_be_locked())
        return;
    const int saved_errno = errno;
    watch();
    errno = saved_errno;
}
