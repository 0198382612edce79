#include "cli/profiling/ranks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/support/basics.h"
#include "system/launcher.h"

bool rank_from_variables(const char *text, size_t length, int32_t *rank)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at += strlen(text + at) + 1)
        count++;
    char **variables = calloc(count + 1, sizeof *variables);
    if (!variables)
        return REFUSE_NO_MEMORY();
    for (size_t i = 0; i < count; text += strlen(text) + 1)
        variables[i++] = (char *)text;

    /* For a moment they stand in for ours, which no other thread reads. */
    char **own = environ;
    struct launch launch;
    environ = variables;
    launcher_ask(&launch);
    environ = own;
    if (launch.kind != LAUNCH_NONE)
        *rank = launch.rank;
    free(variables);
    return true;
}
