#include "cli/commands/profile/options.h"

#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "sources/simulation.h"

enum { OPTION_SIM = FIRST_LONG_OPTION };
/* The kernel's timers fire at most every 10 microseconds. */
enum { HIGHEST_RATE = 100000 };

static bool take(struct profile_options *options, int letter)
{
    switch (letter) {
    case 'e':
        return typed_events_take(&options->events, optarg, MAX_PROFILED_EVENTS);
    case 'f':
        options->format = (enum results_format)command_format(optarg, "text json html callgrind");
        return true;
    case 'o':
        options->output = optarg;
        return true;
    case 'F':
        options->sampling.rate = (uint32_t)command_number("--rate", optarg, 1, HIGHEST_RATE);
        return true;
    case 'c':
        options->sampling.period = command_number("--period", optarg, 1, INT64_MAX);
        return true;
    case 'n':
        options->top = command_number("--top", optarg, 1, INT32_MAX);
        return true;
    default:
        return options->simulates = true;
    }
}

static bool settle_sampling(struct profile_options *options)
{
    struct sampling_options *sampling = &options->sampling;
    if (options->simulates && (sampling->rate || sampling->period))
        return REFUSE("the simulator counts every instruction, and takes no samples. Leave out %s.",
                      sampling->rate ? "--rate" : "--period");
    if (sampling->rate && sampling->period)
        return REFUSE("give either --rate or --period, since each follows from the other.");
    if (!sampling->rate)
        sampling->rate = DEFAULT_SAMPLE_RATE;
    return true;
}

bool profile_options_read(struct profile_options *options, int argc, char **argv)
{
    static const struct option names[] = {{"events", required_argument, NULL, 'e'},
                                          {"format", required_argument, NULL, 'f'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"rate", required_argument, NULL, 'F'},
                                          {"period", required_argument, NULL, 'c'},
                                          {"top", required_argument, NULL, 'n'},
                                          {"sim", no_argument, NULL, OPTION_SIM},
                                          HELP_OPTION,
                                          {0}};
    *options = (struct profile_options){.simulates = simulation_is_running()};
    bool has_format = false;
    for (int letter; (letter = command_option(argc, argv, "+e:f:o:F:c:n:", names)) != -1;) {
        if (!take(options, letter))
            return false;
        has_format = has_format || letter == 'f';
    }
    if (!has_format)
        options->format = results_format_for_file(options->output);
    options->command = argv + optind;
    return (*options->command || REFUSE("name a command, as in `papi profile -- ./a.out`.")) &&
           settle_sampling(options);
}
