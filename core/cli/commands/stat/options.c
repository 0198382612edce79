#include "cli/commands/stat/options.h"

#include "cli/support/basics.h"
#include "cli/ui/command.h"

static bool take_groups(struct stat_options *options, const char *list)
{
    if (options->group_count == STAT_MAX_EVENTS)
        return REFUSE("-g can be given at most %d times.", STAT_MAX_EVENTS);
    options->groups[options->group_count++] = list;
    return true;
}

static bool take_repeats(struct stat_options *options, const char *text)
{
    uint64_t repeats;
    if (!span_to_number(span_of(text), 10, &repeats) || repeats < 1 || repeats > STAT_MAX_REPEATS)
        return REFUSE("-r takes a number from 1 to %d, not \"%.40s\".", STAT_MAX_REPEATS, text);
    options->repeats = (size_t)repeats;
    return true;
}

static bool take(struct stat_options *options, int letter)
{
    switch (letter) {
    case 'e':
        return typed_events_take(&options->events, optarg, STAT_MAX_EVENTS);
    case 'g':
        return take_groups(options, optarg);
    case 'r':
        return take_repeats(options, optarg);
    case 'f':
        options->writes_json = command_format(optarg, "text json") == 1;
        return true;
    case 'o':
        options->output = optarg;
        return true;
    default:
        return options->simulates = true;
    }
}

bool stat_options_read(struct stat_options *options, int argc, char **argv)
{
    static const struct option names[] = {{"events", required_argument, NULL, 'e'},
                                          {"group", required_argument, NULL, 'g'},
                                          {"repeats", required_argument, NULL, 'r'},
                                          {"format", required_argument, NULL, 'f'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"sim", no_argument, NULL, 's'},
                                          HELP_OPTION,
                                          {0}};
    *options = (struct stat_options){.repeats = 1};
    for (int letter; (letter = command_option(argc, argv, "+e:g:r:o:", names)) != -1;)
        if (!take(options, letter))
            return false;
    options->command = argv + optind;
    return *options->command || REFUSE("name a command, as in `papi stat -- ./a.out`.");
}
