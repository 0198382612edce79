/* papi_command_line: counts the named events over a fixed piece of work. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/commands/classic/walk.h"
#include "cli/metrics/descriptor.h"

enum { ELEMENTS = 1 << 17, PASSES = 16 };

/* Faults pages in, misses the first cache, branches, multiplies and adds. */
static void work(void)
{
    static volatile double elements[ELEMENTS];
    for (int pass = 0; pass < PASSES; pass++)
        for (int i = 0; i < ELEMENTS; i++)
            elements[i] = elements[i] * 0.75 + 1;
}

static void print_value(const char *name, long long value, int base_option)
{
    int code = 0;
    PAPI_event_info_t info;
    classic_require(PAPI_event_name_to_code(name, &code));
    classic_require(PAPI_get_event_info(code, &info));
    printf("%s : \t", name);
    papillon_event_t descriptor;
    descriptor_look_up(&descriptor, name);
    if (descriptor.is_real && !base_option)
        printf("%f ", descriptor_number_in(&descriptor, value));
    else if (base_option == 'x')
        printf("0X%llX ", (unsigned long long)value);
    else if (base_option == 'u')
        printf("%llu ", (unsigned long long)value);
    else
        printf("%lld ", value);
    const enum count_label label = descriptor_label(&descriptor, count_label_of_event(code));
    if (label == COUNT_MEASURED)
        puts(info.units);
    else
        printf("%s%s(%s)\n", info.units, *info.units ? " " : "", count_label_name(label));
}

static bool count(int set, char *const *names, int name_count, int base_option)
{
    long long *values = calloc((size_t)name_count, sizeof *values);
    double *shares = calloc((size_t)name_count, sizeof *shares);
    if (!values || !shares) {
        complain("there is not enough memory");
        exit(EXIT_FAILURE);
    }
    classic_require(PAPI_start(set));
    work();
    const int result = PAPI_stop(set, values);
    if (result != PAPI_OK)
        complain("%s", papillon_last_error());
    const bool has_values =
        (result == PAPI_OK || result == PAPI_PARTIAL) && papillon_coverage(set, shares) >= PAPI_OK;
    putchar('\n');
    for (int i = 0; i < name_count && has_values; i++) {
        if (shares[i] > 0)
            print_value(names[i], values[i], base_option);
        else
            printf("%s : \tno value\n", names[i]);
    }
    puts("\n----------------------------------");
    free(values);
    free(shares);
    return result == PAPI_OK && has_values;
}

static int run(int argc, char **argv)
{
    int base_option = 0;
    for (int option; (option = command_option(argc, argv, "ux", NULL)) != -1;)
        base_option = option;
    if (optind == argc)
        command_refuse_usage("name an event, such as PAPI_TOT_CYC or page-faults");
    classic_start_library();
    puts("\nCounting over a fixed loop of arithmetic on 1 MiB of memory.\n");

    const int set = set_with(NULL, 0);
    char **names = argv + optind;
    const int wanted = argc - optind;
    int added = 0;
    for (int i = 0; i < wanted; i++) {
        if (PAPI_add_named_event(set, names[i]) == PAPI_OK) {
            printf("Successfully added: %s\n", names[i]);
            names[added++] = names[i];
        } else {
            printf("Failed adding: %s\nbecause: %s\n", names[i], papillon_last_error());
        }
    }
    preamble_print_warning();
    return added && count(set, names, added, base_option) && added == wanted ? EXIT_SUCCESS
                                                                             : EXIT_FAILURE;
}

const struct command papi_command_line = {
    .name = "papi_command_line",
    .help = "Usage: papi_command_line [-u | -x] EVENT...\n"
            "\n"
            "Counts the events together over a fixed loop, to show whether they work.\n"
            "  -u  print the counts as unsigned numbers\n"
            "  -x  print them in hexadecimal\n"
            "The exit status is 1 if any could not be counted. `papi stat` counts a program.\n",
    .run = run,
};
