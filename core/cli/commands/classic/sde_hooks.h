/* Asks a library to register its software-defined events, although none of its code has run. */
#ifndef CLI_CLASSIC_SDE_HOOKS_H
#define CLI_CLASSIC_SDE_HOOKS_H

#include <stdbool.h>

/*
 * Loads it for good, and calls papi_sde_hook_list_events in it and in the libraries that it needs.
 * Prints the cause of a failure.
 */
bool sde_hooks_run(const char *library);

#endif
