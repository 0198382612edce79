/* papi_error_codes: every return code, with its text. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"

enum { RULE_WIDTH = 34 };

static int run(int argc, char **argv)
{
    command_option(argc, argv, "", NULL);
    classic_skip_quiet_operand(argc, argv);
    command_refuse_operands(argc, argv);
    putchar('\n');
    classic_print_rule('-', RULE_WIDTH);
    fputs("For PAPI Version: ", stdout);
    preamble_print_version();
    classic_print_rule('-', RULE_WIDTH);
    for (int code = PAPI_OK; code > -PAPI_NUM_ERRORS; code--)
        printf("Error code %4d: %s\n", code, PAPI_strerror(code));
    printf("There are %d error codes defined\n", PAPI_NUM_ERRORS);
    classic_print_rule('-', RULE_WIDTH);
    putchar('\n');
    return EXIT_SUCCESS;
}

const struct command papi_error_codes = {
    .name = "papi_error_codes",
    .help = "Usage: papi_error_codes\n"
            "\n"
            "Lists the library's return codes, each with the text that PAPI_strerror gives.\n",
    .run = run,
};
