/* The caches that `papi sim` models: the host's, unless options say otherwise. */
#ifndef CLI_SIM_CACHES_H
#define CLI_SIM_CACHES_H

#include <stddef.h>

#include "simulator/protocol.h"

struct cache_shape {
    uint64_t size;
    uint64_t ways;
    uint64_t line;
};

enum { CACHE_TEXT_SIZE = 80 };

/* A cache that the host lacks, or that cannot be modelled, gets a common shape. */
void caches_of_host(struct cache_shape caches[SIM_CACHES]);
/* Applies NAME=SIZE[,WAYS[,LINE]]. Returns NULL, or what is wrong with it. */
const char *caches_change(struct cache_shape caches[SIM_CACHES], const char *option);

/* Spell one cache as the user's option, and as the simulator's. */
void cache_for_user(const struct cache_shape *caches, int index, char text[CACHE_TEXT_SIZE]);
void cache_for_tool(const struct cache_shape *caches, int index, char text[CACHE_TEXT_SIZE]);

#endif
