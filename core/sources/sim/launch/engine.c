/* Finds the simulator's engine, and starts a program in it. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sources/sim/launch/watcher.h"
#include "sources/sim/requests.h"
#include "sources/simulation.h"
#include "system/error.h"

#define ENGINE_PLACE "/libexec/papillon/" SIM_ENGINE_NAME

enum { NUMBERS_SIZE = 256 };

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
        return "Papillon was built without the simulator. Install Zydis 4 (Debian: libzydis-dev; "
               "RPM: zydis-devel), and build Papillon again with PAPILLON_SIMULATOR=ON.";
    if (access(engine_path(), X_OK) != 0)
        return "the simulator is not in libexec/papillon, beside this command's folder. Install "
               "Papillon again.";
    return NULL;
}

static struct geometry geometry_of(const struct cache_shape *shape)
{
    return (struct geometry){(uint32_t)(shape->size / shape->line / shape->ways),
                             (uint32_t)shape->ways, (uint32_t)__builtin_ctzll(shape->line)};
}

/* Returns only with errno set. */
static void execute_engine(const struct cache_shape caches[MODELLED_CACHES], char **command,
                           int error_channel)
{
    char numbers[NUMBERS_SIZE];
    size_t length = 0;
    for (int i = 0; i < SIM_CACHES; i++) {
        const struct geometry shape = geometry_of(&caches[order[i]]);
        length += (size_t)snprintf(numbers + length, sizeof numbers - length,
                                   "%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",", shape.sets, shape.ways,
                                   shape.line_bits);
    }
    const struct watch watch = watcher_watch();
    length +=
        (size_t)snprintf(numbers + length, sizeof numbers - length, "%" PRIu32 ",%" PRIu32 ",",
                         simulation_count_last_caches(), watch.group);
    if (error_channel >= 0)
        snprintf(numbers + length, sizeof numbers - length, "%d,", error_channel);

    size_t count = 0;
    while (command[count])
        count++;
    const char *const first[] = {engine_path(), numbers, watch.path};
    const char **arguments = malloc(sizeof first + (count + 1) * sizeof *command);
    /* A thread that spins counts other instructions on every run. */
    if (arguments && setenv("OMP_WAIT_POLICY", "passive", false) == 0) {
        memcpy(mempcpy(arguments, first, sizeof first), command, (count + 1) * sizeof *command);
        execv(arguments[0], (char **)arguments);
    }
    free(arguments);
}

const char *simulation_launch(const struct cache_shape caches[MODELLED_CACHES], char **command)
{
    const char *obstacle = simulation_obstacle();
    if (obstacle)
        return obstacle;
    execute_engine(caches, command, -1);
    return strerror(errno);
}

const char *simulation_stand_in_with(const struct cache_shape caches[MODELLED_CACHES])
{
    const char *obstacle = simulation_obstacle();
    if (obstacle)
        return obstacle;
    struct geometry shapes[SIM_CACHES];
    for (int i = 0; i < SIM_CACHES; i++)
        shapes[i] = geometry_of(&caches[order[i]]);
    watcher_begin(shapes);
    return NULL;
}

const char *simulation_stand_in(void)
{
    struct cache_shape caches[MODELLED_CACHES];
    simulation_default_caches(caches);
    return simulation_stand_in_with(caches);
}

void simulation_execute(char **command, int error_channel)
{
    struct cache_shape caches[MODELLED_CACHES];
    if (!requests_stand_in)
        execvp(command[0], command);
    else if (simulation_current_caches(caches) && fcntl(error_channel, F_SETFD, 0) == 0)
        execute_engine(caches, command, error_channel);
}

bool simulation_follow_programs(int set, const char *path)
{
    /* A start tells the simulator what the events need. */
    if (set != PAPI_NULL && (PAPI_start(set) != PAPI_OK || PAPI_stop(set, NULL) != PAPI_OK))
        return false;
    if (requests_watch_programs(path))
        return true;
    error_record(PAPI_ESYS,
                 "the simulator cannot share counts through %.300s. Name a folder on a local disk "
                 "with TMPDIR, and let `ulimit -f` allow a sparse file of 65 MiB.",
                 path);
    return false;
}

void simulation_stop_following(void)
{
    requests_watch_programs(NULL);
}
