/*
 * What an engine tells the one that it executes in place of a program. That one gets the program's
 * own arguments and environment, with the settings in further variables at the end.
 */
#ifndef SIMULATOR_PROCESS_SETTINGS_H
#define SIMULATOR_PROCESS_SETTINGS_H

#include "simulator/counts/membership.h"

struct host_caches {
    struct geometry shapes[SIM_CACHES];
    uint32_t last_level_count;
};

struct settings {
    int file; /* the program's, which is open */
    bool ignores_trap;
    struct host_caches caches;
    struct membership membership;
    char name[PATH_MAX]; /* as it was given to exec */
};

/* Those of this process. */
extern struct settings own_settings;

enum { SETTINGS_VARIABLES = 3 };
struct settings_text {
    char variables[SETTINGS_VARIABLES][PATH_MAX + 32];
};

void settings_write(const struct settings *settings, struct settings_text *text);
/* Returns false if the environment does not end in settings. Otherwise it takes them off. */
bool settings_take(char **environment, struct settings *settings);

/* Reads the launcher's numbers and ledger. The descriptor for errors is -1 if it gives none. */
bool settings_read_launch(const char *numbers, const char *ledger, struct settings *settings,
                          int *error_channel);

/*
 * The variables for the dynamic linker and the C library are meant for the program's, not for the
 * engine's. They pass the exec with their first letter changed, which settings_take undoes.
 */
bool variable_needs_disguise(const char *variable);
void variable_toggle_disguise(char *variable);

#endif
