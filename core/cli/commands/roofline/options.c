#include "cli/commands/roofline/options.h"

#include <strings.h>

#include "cli/ui/cache_shapes.h"
#include "cli/ui/command.h"

enum { OPTION_SIM = FIRST_LONG_OPTION, OPTION_FUNCTIONS, OPTION_CACHE, OPTION_MEASURE_AGAIN };

static void take_cache(struct roofline_options *options, const char *shape)
{
    const char *fault = cache_shapes_change(options->caches, shape);
    if (fault)
        command_refuse_usage("cannot model the cache \"%s\": %s", shape, fault);
    options->has_chosen_l3 |= strncasecmp(shape, "L3", 2) == 0;
    options->simulates = true;
}

void roofline_options_read(struct roofline_options *options, int argc, char **argv)
{
    static const struct option words[] = {
        {"format", required_argument, NULL, 'f'},
        {"output", required_argument, NULL, 'o'},
        {"sim", no_argument, NULL, OPTION_SIM},
        {"functions", no_argument, NULL, OPTION_FUNCTIONS},
        {"cache", required_argument, NULL, OPTION_CACHE},
        {"measure-again", no_argument, NULL, OPTION_MEASURE_AGAIN},
        HELP_OPTION,
        {0}};
    *options = (struct roofline_options){0};
    simulation_default_caches(options->caches);
    bool has_format = false;
    for (int option; (option = command_option(argc, argv, "+f:o:", words)) != -1;) {
        if (option == 'f') {
            options->format = (enum results_format)command_format(optarg, "text json html");
            has_format = true;
        } else if (option == 'o') {
            options->output = optarg;
        } else if (option == OPTION_CACHE) {
            take_cache(options, optarg);
        }
        options->simulates |= option == OPTION_SIM;
        options->wants_functions |= option == OPTION_FUNCTIONS;
        options->measures_again |= option == OPTION_MEASURE_AGAIN;
    }
    if (!has_format && results_format_for_file(options->output) != RESULTS_CALLGRIND)
        options->format = results_format_for_file(options->output);
    options->command = argv + optind;
    if (!*options->command)
        command_refuse_usage("name a command, as in `papi roofline -- ./a.out`");
}
