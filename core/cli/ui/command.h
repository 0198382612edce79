/* The ways in which the subcommands and the classic utilities all behave alike. */
#ifndef CLI_UI_COMMAND_H
#define CLI_UI_COMMAND_H

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    EXIT_USAGE = 2,
    /* As env and timeout do, so that it is not taken for a launched program's own status. */
    EXIT_CANNOT_LAUNCH = 125
};

struct command {
    const char *name;
    const char *summary;
    const char *help;
    /* The arguments begin with the command's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
};

/* The prefix and the command's name make up what the user typed, which messages then begin with. */
int command_run(const char *prefix, const struct command *command, int argc, char **argv);
/* Flushes stdout. Returns the status, or EXIT_FAILURE if some output was lost. */
int command_finish(int status);

/* Prints one sentence on stderr, as inert text after the command's name. Returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints the cause of a failure, and the bad rows of the user's event file. */
bool command_initialise_library(void);

enum { FIRST_LONG_OPTION = 256 };
#define HELP_OPTION                                                                                \
    {                                                                                              \
        "help", no_argument, NULL, 'h'                                                             \
    }

/*
 * Gives the next option as getopt_long does, or -1. The words are NULL, or hold HELP_OPTION. It
 * answers -h and --help, and refuses a wrong option: both end the program.
 */
int command_option(int argc, char **argv, const char *letters, const struct option *words);

/* The position of an option's value among the choices, which spaces separate. Refuses any other. */
size_t command_choice(const char *option, const char *name, const char *choices);
size_t command_format(const char *name, const char *choices);
/* An option's value as a decimal number. Refuses any other, and one outside the bounds. */
size_t command_number(const char *option, const char *text, size_t least, size_t most);

/* These end the program with EXIT_USAGE: always, and if any argument is left after optind. */
_Noreturn void command_refuse_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));
void command_refuse_operands(int argc, char **argv);

#endif
