/* The switches that the environment sets when the library is initialised. */
#ifndef SOURCES_PERF_SETTINGS_H
#define SOURCES_PERF_SETTINGS_H

#include <stdbool.h>

extern struct settings {
    bool user_reads;
    bool close_at_stop;
} settings;

int settings_load(void);

#endif
