/*
 * What an engine tells the one that it executes in place of a program. That one gets the program's
 * own arguments and environment, with the settings in further variables at the end.
 */
#ifndef SIMULATOR_PROCESS_SETTINGS_H
#define SIMULATOR_PROCESS_SETTINGS_H

#include "simulator/counts/ledger.h"

struct settings {
    int file; /* the program's, which is open */
    bool ignores_trap;
    struct geometry caches[SIM_CACHES];
    struct membership membership;
    char name[PATH_MAX]; /* as it was given to exec */
};

enum { SETTINGS_VARIABLES = 3 };
struct settings_text {
    char variables[SETTINGS_VARIABLES][PATH_MAX + 32];
};

void settings_write(const struct settings *settings, struct settings_text *text);
/* Returns false if the environment does not end in settings. Otherwise it takes them off. */
bool settings_take(char **environment, struct settings *settings);

/* Reads "SETS,WAYS,LINE_BITS". */
bool settings_read_cache(const char *text, enum sim_cache cache, struct geometry *geometry);

/*
 * The variables for the dynamic linker and the C library are meant for the program's, not for the
 * engine's. They pass the exec with their first letter changed, which settings_take undoes.
 */
bool variable_needs_disguise(const char *variable);
void variable_toggle_disguise(char *variable);

#endif
