/*
 * What the papi command needs to run programs in a simulator, whichever engine that is. The
 * library does not hold these functions.
 */
#ifndef SOURCES_SIMULATION_H
#define SOURCES_SIMULATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum modelled_cache { MODELLED_L1D, MODELLED_L1I, MODELLED_L2, MODELLED_L3, MODELLED_CACHES };

struct cache_shape {
    uint64_t size;
    uint64_t ways;
    uint64_t line;
};

enum { MAX_MODELLED_CACHE_SIZE = 1 << 30 };

/* The host's caches. One that it lacks, or that cannot be modelled, gets a common shape. */
void simulation_default_caches(struct cache_shape caches[MODELLED_CACHES]);
/* Returns NULL, or why the cache cannot have this shape. */
const char *simulation_check_cache(enum modelled_cache cache, const struct cache_shape *shape);
/* How many L3 caches the online CPUs have, if all are like CPU 0. It is 1 if unknown. */
uint32_t simulation_count_last_caches(void);
/*
 * Cuts L3 down to this rank's share of its sets, and returns among how many ranks it is shared.
 * The ranks of a host are taken to spread evenly over its L3 caches.
 */
uint32_t simulation_share_last_cache(struct cache_shape caches[MODELLED_CACHES]);
/* The caches of the simulation that this process runs in. Returns false outside one. */
bool simulation_current_caches(struct cache_shape caches[MODELLED_CACHES]);

/* Whether this process is being simulated. */
bool simulation_is_running(void);
/* Returns NULL if a simulation can be launched, and otherwise the cause and the remedy. */
const char *simulation_obstacle(void);
/* Replaces this process by a simulation of the command, or returns why it cannot. */
const char *simulation_launch(const struct cache_shape caches[MODELLED_CACHES], char **command);

/*
 * Lets this process follow programs as if it were being simulated, with the default caches. It
 * comes before the library's initialisation, and returns NULL or an obstacle.
 */
const char *simulation_stand_in(void);
/* The same, with these caches. */
const char *simulation_stand_in_with(const struct cache_shape caches[MODELLED_CACHES]);
/* As execvp, for a program that is followed. The errno may go to the descriptor instead, as an int.
 */
void simulation_execute(char **command, int error_channel);

/*
 * Within a simulation, makes this thread's event sets count the programs that are executed from now
 * on, with the events of the given set, if it is not PAPI_NULL. They report through an empty file,
 * which must last until they have ended. After a failure, error_sentence has the cause.
 */
bool simulation_follow_programs(int set, const char *path);
/* Comes before the file is removed. Programs that are executed later are simulated, but not
 * followed. */
void simulation_stop_following(void);

/* Counts by address. After a failure of a function below, error_sentence has the cause. */
struct simulated_profile;

enum { MAX_SIMULATED_EVENTS = 32 };

enum simulated_ending { SIMULATED_ENDED, SIMULATED_KILLED, SIMULATED_RUNNING, SIMULATED_TOO_LARGE };

/* A program that a process ran. A child of vfork belongs to its parent's until it executes one. */
struct simulated_program {
    const char *name;
    const char *environment; /* its first variables end to end, without the longest */
    size_t environment_size;
    int32_t pid;
    uint32_t thread_count;
    enum simulated_ending ending;
};

enum simulated_origin { SIMULATED_FILE, SIMULATED_VDSO, SIMULATED_GENERATED };

struct simulated_code {
    enum simulated_origin origin;
    const char *path; /* of a file, and otherwise "" */
    uint64_t inode;
    struct timespec modified; /* when the file was mapped */
};

/* An instruction may come more than once, each time with a share of its counts. */
struct simulated_site {
    uint64_t offset;   /* in a file or the vDSO; otherwise the address */
    uint8_t precision; /* half, single, double or x87, from 0 */
    uint8_t width;     /* scalar, 128, 256 or 512 bits, from 0 */
    int64_t flops;
    int64_t values[MAX_SIMULATED_EVENTS];
};

/* A site lies in the latest code, of the latest program. A failure ends the collection. */
struct simulated_visitor {
    bool (*program)(const struct simulated_program *program, void *context);
    bool (*code)(const struct simulated_code *code, void *context);
    bool (*site)(const struct simulated_site *site, void *context);
    void *context;
};

struct simulated_profile *simulation_create_profile(void);
/* Adds a multiple of a native event of the simulator to an event, whose numbers begin at 0. */
bool simulation_add_term(struct simulated_profile *profile, uint32_t event, const char *native,
                         int64_t weight);
/* Comes after simulation_follow_programs, and has those programs count for the profile. */
bool simulation_start_profile(struct simulated_profile *profile);
/* Visits the programs that have ended since the last call, or at the last call all the rest. */
bool simulation_collect(struct simulated_profile *profile, bool is_last,
                        const struct simulated_visitor *visitor);
/* Comes after simulation_stop_following. Takes NULL too. */
void simulation_destroy_profile(struct simulated_profile *profile);

#endif
