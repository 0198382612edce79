#include "cli/ui/command.h"

#include <errno.h>
#include <limits.h>
#include <papillon.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/ui/display.h"
#include "system/error.h"
#include "system/text.h"

enum { MESSAGE_SIZE = PATH_MAX + ERROR_SENTENCE_SIZE };

static const struct command *running;
static char title[PAPI_MIN_STR_LEN] = "papi";

int command_run(const char *prefix, const struct command *command, int argc, char **argv)
{
    running = command;
    snprintf(title, sizeof title, "%s%s", prefix, command->name);
    return command->run(argc, argv);
}

int command_finish(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write the output: %s", strerror(errno));
    return EXIT_FAILURE;
}

bool complain(const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    /* So that it follows the output where both go to one place. */
    fflush(stdout);
    fprintf(stderr, "%s: ", title);
    display_text(stderr, text);
    fputs(*text && strchr(".?", text[strlen(text) - 1]) ? "\n" : ".\n", stderr);
    return false;
}

bool command_initialise_library(void)
{
    if (PAPI_is_initialized())
        return true;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT)
        return complain("%s", papillon_last_error());
    for (int i = 0; papillon_user_events_problem(i); i++) {
        display_text(stderr, papillon_user_events_problem(i));
        fputc('\n', stderr);
    }
    return true;
}

void command_refuse_usage(const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    complain("%s. See `%s --help`", text, title);
    exit(EXIT_USAGE);
}

static _Noreturn void refuse_argument(const char *argument)
{
    command_refuse_usage("unexpected argument \"%.200s\"", argument);
}

void command_refuse_operands(int argc, char **argv)
{
    if (optind < argc)
        refuse_argument(argv[optind]);
}

int command_option(int argc, char **argv, const char *letters, const struct option *words)
{
    static const struct option only_help[] = {HELP_OPTION, {0}};
    const int mode_length = *letters == '+';
    char all_letters[PAPI_MIN_STR_LEN];
    snprintf(all_letters, sizeof all_letters, "%.*s:h%s", mode_length, letters,
             letters + mode_length);

    const int before = optind;
    const int option = getopt_long(argc, argv, all_letters, words ? words : only_help, NULL);
    if (option == 'h') {
        fputs(running->help, stdout);
        exit(command_finish(EXIT_SUCCESS));
    }
    if (option != '?' && option != ':')
        return option;
    /* Within a cluster such as -xy, optind stays behind. */
    const bool is_word = optind > before && strncmp(argv[optind - 1], "--", 2) == 0;
    const char letter[] = {'-', (char)optopt, '\0'};
    const char *typed = is_word ? argv[optind - 1] : letter;
    if (option == ':')
        command_refuse_usage("%s needs a value", typed);
    refuse_argument(typed);
}

size_t command_choice(const char *option, const char *name, const char *choices)
{
    char list[PAPI_MAX_STR_LEN] = "";
    size_t position = 0;
    for (struct span rest = span_of(choices); rest.start; position++) {
        const struct span choice = span_cut(&rest, ' ');
        if (span_is(choice, name))
            return position;
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%.*s",
                 position == 0 ? ""
                 : rest.start  ? ", "
                               : " or ",
                 SPAN_ARGUMENTS(choice));
    }
    command_refuse_usage("%s must be %s, not \"%.200s\"", option, list, name);
}

size_t command_format(const char *name, const char *choices)
{
    return command_choice("--format", name, choices);
}

size_t command_number(const char *option, const char *text, size_t least, size_t most)
{
    uint64_t number;
    if (!span_to_number(span_of(text), 10, &number) || number < least || number > most)
        command_refuse_usage("%s takes a number from %zu to %zu, not \"%.200s\"", option, least,
                             most, text);
    return (size_t)number;
}
