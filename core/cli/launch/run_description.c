#include "cli/launch/run_description.h"

#include <string.h>
#include <sys/wait.h>

#include "cli/launch/child.h"
#include "cli/ui/display.h"
#include "cli/ui/json_values.h"

void run_print_command(FILE *stream, char *const *command, const struct launch *launch)
{
    for (char *const *word = command; *word; word++) {
        const char *quote = !**word || strpbrk(*word, " \t\n") ? "'" : "";
        fprintf(stream, " %s", quote);
        display_text(stream, *word);
        fputs(quote, stream);
    }
    if (launch->kind != LAUNCH_NONE)
        fprintf(stream, " in rank %d", launch->rank);
    if (launch->size != UNKNOWN_SIZE)
        fprintf(stream, " of %d", launch->size);
}

void run_print_ending(FILE *stream, int status)
{
    if (WIFSIGNALED(status))
        fprintf(stream, " by signal %d (%s).\n", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        fprintf(stream, " with status %d.\n", WEXITSTATUS(status));
}

void run_put_keys(json_t **object, char *const *command, const struct launch *launch, int status)
{
    json_t *words = json_array();
    for (char *const *word = command; *word; word++)
        append(&words, text_as_json(*word));
    put(object, "command", words);
    put(object, "rank", launch->kind == LAUNCH_NONE ? json_null() : json_integer(launch->rank));
    put(object, "size", launch->size == UNKNOWN_SIZE ? json_null() : json_integer(launch->size));
    put(object, "exit_status", json_integer(child_exit_code(status)));
    put(object, "signal", WIFSIGNALED(status) ? json_integer(WTERMSIG(status)) : json_null());
}
