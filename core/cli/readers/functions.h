/* The JSON of `papi profile`, read as if each function were an outermost region of one thread. */
#ifndef CLI_READERS_FUNCTIONS_H
#define CLI_READERS_FUNCTIONS_H

#include <jansson.h>

#include "cli/model/profile.h"

bool is_list_of_functions(const json_t *file);
/* Fills in a zeroed profile, but for the id of its job. */
bool take_functions(struct profile *profile, const json_t *file);

#endif
