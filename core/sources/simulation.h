/*
 * What the papi command needs to run programs in a simulator, whichever engine that is. The
 * library does not hold these functions.
 */
#ifndef SOURCES_SIMULATION_H
#define SOURCES_SIMULATION_H

#include <stdbool.h>
#include <stdint.h>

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
/* As execvp, for a program that is followed. The errno may go to the descriptor instead, as an int.
 */
void simulation_execute(char **command, int error_channel);

/*
 * Within a simulation, makes this thread's event sets count the programs that are executed from now
 * on, with the events of the given set. They report through an empty file, which must last until
 * they have ended. After a failure, error_sentence has the cause.
 */
bool simulation_follow_programs(int set, const char *path);
/* Comes before the file is removed. Programs that are executed later are simulated, but not
 * followed. */
void simulation_stop_following(void);

#endif
