/* Finds the simulator's engine, and starts a program in it. */
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sources/sim/requests.h"
#include "sources/simulation.h"
#include "system/error.h"

#define ENGINE_PLACE "/libexec/papillon/" SIM_ENGINE_NAME

enum { SHAPE_SIZE = 64 };

static const enum modelled_cache order[SIM_CACHES] = {[SIM_L1D] = MODELLED_L1D,
                                                      [SIM_L1I] = MODELLED_L1I,
                                                      [SIM_L2] = MODELLED_L2,
                                                      [SIM_L3] = MODELLED_L3};

/* It lies at a fixed place from this command, so that an installation can be moved. */
static const char *engine_path(void)
{
    static char path[PATH_MAX + sizeof ENGINE_PLACE];
    char command[PATH_MAX] = "";
    if (readlink("/proc/self/exe", command, sizeof command - 1) < 0)
        return "";
    snprintf(path, sizeof path, "%s" ENGINE_PLACE, dirname(dirname(command)));
    return path;
}

bool simulation_is_running(void)
{
    return requests_greet();
}

bool simulation_current_caches(struct cache_shape caches[MODELLED_CACHES])
{
    struct sim_shapes shapes = {.tlb = {0, 0, 0}};
    if (!requests_shapes(&shapes))
        return false;
    for (int i = 0; i < SIM_CACHES; i++) {
        const struct geometry *shape = &shapes.caches[i];
        const uint64_t line = UINT64_C(1) << shape->line_bits;
        caches[order[i]] =
            (struct cache_shape){line * shape->ways * shape->sets, shape->ways, line};
    }
    return true;
}

const char *simulation_obstacle(void)
{
    if (simulation_is_running())
        return "this process is being simulated already, and so are its children. Leave out the "
               "inner `papi sim`.";
#ifndef __x86_64__
    return "the simulator exists for x86-64 only. Simulate on such a machine, or count here with "
           "the PMU or with software events.";
#endif
    if (!HAS_ENGINE)
        return "Papillon was built without the simulator. Install Zydis (Debian: libzydis-dev; "
               "RPM: zydis-devel), and build Papillon again with PAPILLON_SIMULATOR=ON.";
    if (access(engine_path(), X_OK) != 0)
        return "the simulator is not in libexec/papillon, beside this command's folder. Install "
               "Papillon again.";
    return NULL;
}

static void write_shape(char text[SHAPE_SIZE], const struct cache_shape *shape)
{
    snprintf(text, SHAPE_SIZE, "%" PRIu64 ",%" PRIu64 ",%d",
             shape->size / shape->line / shape->ways, shape->ways, __builtin_ctzll(shape->line));
}

const char *simulation_launch(const struct cache_shape caches[MODELLED_CACHES], int argc,
                              char **argv)
{
    const char *obstacle = simulation_obstacle();
    if (obstacle)
        return obstacle;
    /* A thread that spins counts other instructions on every run. */
    if (setenv("OMP_WAIT_POLICY", "passive", false) != 0)
        return strerror(errno);

    const char **arguments = calloc(1 + SIM_CACHES + (size_t)argc + 1, sizeof *arguments);
    if (!arguments)
        return strerror(errno);
    struct cache_shape own[MODELLED_CACHES];
    memcpy(own, caches, sizeof own);
    simulation_share_last_cache(own);
    char shapes[SIM_CACHES][SHAPE_SIZE];
    arguments[0] = engine_path();
    for (int i = 0; i < SIM_CACHES; i++) {
        write_shape(shapes[i], &own[order[i]]);
        arguments[1 + i] = shapes[i];
    }
    memcpy(arguments + 1 + SIM_CACHES, argv, (size_t)argc * sizeof *argv);
    execv(arguments[0], (char **)arguments);
    const char *cause = strerror(errno);
    free(arguments);
    return cause;
}

bool simulation_follow_programs(int set, const char *path)
{
    /* A start tells the simulator what the events need. */
    if (PAPI_start(set) != PAPI_OK || PAPI_stop(set, NULL) != PAPI_OK)
        return false;
    if (requests_watch_programs(path))
        return true;
    error_record(PAPI_ESYS,
                 "the simulator cannot share counts through %.300s. Name a folder on a local disk "
                 "with TMPDIR.",
                 path);
    return false;
}
