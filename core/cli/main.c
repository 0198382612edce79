/* The papi command: finds the subcommand and runs it. */
#include <fcntl.h>
#include <papillon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/classic/classic.h"
#include "cli/ui/command.h"
#include "cli/ui/table.h"

/* Each is defined in its folder of commands/. */
extern const struct command list_command, doctor_command, verify_command, sim_command,
    report_command, diff_command, stat_command, groups_command, mem_command;
extern const struct command profile_command;
extern const struct command roofline_command;

static const struct command *const commands[] = {
    &list_command,     &doctor_command, &verify_command, &sim_command,
    &report_command,   &diff_command,   &stat_command,   &profile_command,
    &roofline_command, &groups_command, &mem_command,    NULL};

static void print_usage(FILE *stream)
{
    fputs("Usage: papi COMMAND [ARGUMENT...]\n       papi --version\n\nCommands:\n", stream);
    struct row row = {.stream = stream};
    for (const struct command *const *command = commands; *command; command++) {
        row_put(&row, (struct column){.gap = 2, .width = 8}, (*command)->name);
        row_put(&row, (struct column){.gap = 1}, (*command)->summary);
        row_end(&row);
    }
    fputs("\nExamples:\n"
          "  papi doctor\n"
          "  papi profile -- ./solver input.dat\n"
          "  papi stat -- ./solver input.dat\n"
          "  papi stat --sim -g flops -- ./solver\n"
          "\n`papi COMMAND --help` and `man papi` tell more.\n",
          stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("Papillon %s (PAPI %d.%d interface)\n", papillon_version(),
               PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION));
        return EXIT_SUCCESS;
    }
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return command_run("papi ", *command, argc - 1, argv + 1);
    complain("there is no command \"%s\"", argv[1]);
    print_usage(stderr);
    return EXIT_USAGE;
}

/*
 * Fills the standard descriptors that are closed, so that no file of ours takes their place. Like a
 * closed one, a placeholder can be neither read nor written, and a program that we run lacks it.
 */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/", O_PATH | O_CLOEXEC);
}

int main(int argc, char **argv)
{
    reserve_standard_descriptors();
    /* Whole lines, since the ranks of a job may share it. */
    setvbuf(stderr, NULL, _IOLBF, 0);
    const struct command *utility = argc > 0 ? classic_find(argv[0]) : NULL;
    return command_finish(utility ? command_run("", utility, argc, argv) : dispatch(argc, argv));
}
