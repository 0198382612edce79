#include "sources/sim/launch/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sources/sim/catalogue.h"
#include "sources/sim/requests.h"
#include "system/error.h"

static int64_t weight_in(const struct sim_sum *sum, unsigned counter)
{
    static uint64_t counters[COUNTERS];
    counters[counter] = 1;
    const uint64_t weight = counters_sum(counters, sum);
    counters[counter] = 0;
    return (int64_t)weight;
}

struct simulated_profile *simulation_create_profile(void)
{
    static const struct sim_sum flops = {
        .fp_kinds = UINT16_MAX, .fp_shapes = UINT16_MAX, .flop_weight = 1};
    struct simulated_profile *profile = calloc(1, sizeof *profile);
    if (!profile) {
        (void)FAIL_NO_MEMORY();
        return NULL;
    }
    profile->file = -1;
    for (unsigned counter = 0; counter < COUNTERS; counter++)
        profile->flops[counter] = weight_in(&flops, counter);
    return profile;
}

bool simulation_add_term(struct simulated_profile *profile, uint32_t event, const char *native,
                         int64_t weight)
{
    struct source_event found;
    if (catalogue_find(NULL, native, &found) != PAPI_OK) {
        error_record(PAPI_ENOEVNT, "%.200s is no event of the simulator.", native);
        return false;
    }
    const struct sim_sum *sum = found.encoding;
    for (unsigned counter = 0; counter < COUNTERS; counter++)
        profile->weights[counter][event] += weight * weight_in(sum, counter);
    for (unsigned counter = 0; counter < SIM_COUNTERS; counter++)
        profile->needs.weights[counter] |= sum->weights[counter];
    if (event >= profile->event_count)
        profile->event_count = event + 1;
    free((void *)found.encoding);
    free((void *)found.canonical_name);
    return true;
}

/* Growing a file beyond the limit would raise SIGXFSZ. */
static uint32_t count_allowed_parts(void)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &limit);
    return limit.rlim_cur / PART_BYTES < MAX_PARTS ? (uint32_t)(limit.rlim_cur / PART_BYTES)
                                                   : MAX_PARTS;
}

/* It lies in memory, where a page costs least, and no full disk can end a program with SIGBUS. */
static bool create_file(struct simulated_profile *profile)
{
    enum { FEWEST_PARTS = 3 }; /* the directory, a log and a sheet */
    const uint32_t parts = count_allowed_parts();
    if (parts < FEWEST_PARTS) {
        error_record(PAPI_ESYS,
                     "the simulator keeps a profile in a sparse file, with %d MiB for each process "
                     "and each thread. Raise `ulimit -f`.",
                     PART_BYTES >> 20);
        return false;
    }
    profile->file = memfd_create(PROFILE_FILE_NAME, MFD_CLOEXEC);
    void *directory = MAP_FAILED;
    if (profile->file >= 0 && ftruncate(profile->file, (off_t)parts * PART_BYTES) == 0)
        directory = mmap(NULL, sizeof *profile->directory, PROT_READ | PROT_WRITE, MAP_SHARED,
                         profile->file, 0);
    if (directory == MAP_FAILED) {
        error_record(PAPI_ESYS, "cannot create the simulator's file for a profile: %s.",
                     strerror(errno));
        return false;
    }
    profile->directory = directory;
    profile->directory->part_count = parts;
    return true;
}

/* /proc may belong to another PID namespace than this process. */
static int32_t own_number_in_proc(void)
{
    char number[16] = "";
    return readlink("/proc/self", number, sizeof number - 1) > 0 ? (int32_t)strtol(number, NULL, 10)
                                                                 : getpid();
}

bool simulation_start_profile(struct simulated_profile *profile)
{
    struct stat status;
    if (stat("/proc/self/ns/pid", &status) == 0)
        profile->pid_namespace = status.st_ino;
    if (!create_file(profile))
        return false;
    if (requests_profile_programs(own_number_in_proc(), profile->file, &profile->needs))
        return true;
    error_record(PAPI_ENOSUPP,
                 "this process is being profiled in the simulator already, and so are "
                 "its children. Leave out the inner command.");
    return false;
}

void simulation_destroy_profile(struct simulated_profile *profile)
{
    if (!profile)
        return;
    if (profile->directory)
        munmap(profile->directory, sizeof *profile->directory);
    if (profile->file >= 0)
        close(profile->file);
    free(profile);
}
