/*
 * Answers the library's requests in a command that only watches simulated programs, and so need not
 * be simulated itself.
 */
#ifndef SOURCES_SIM_LAUNCH_WATCHER_H
#define SOURCES_SIM_LAUNCH_WATCHER_H

#include "simulator/protocol.h"

/* Where the programs are to count, once the library has asked to watch them. */
struct watch {
    uint32_t group;
    const char *path;
};

void watcher_begin(const struct geometry caches[SIM_CACHES]);
struct watch watcher_watch(void);

#endif
