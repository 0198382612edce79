/* papi_native_avail: the native events and their unit masks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/commands/classic/sde_hooks.h"
#include "cli/commands/classic/walk.h"
#include "cli/ui/event_text.h"

enum { BOX_INSIDE = PREAMBLE_WIDTH - 2, TEXT_INDENT = 12 };
enum { NO_QUALIFIERS = FIRST_LONG_OPTION, NO_GROUPS, SDE_LIBRARY };

/* PAPI has the first, at the end of a name's line. */
#define UNAVAILABLE "<NA>"
#define NEEDS_MASK "<MASK>"

struct listing {
    const char *included; /* words in a name, or NULL */
    const char *excluded;
    bool without_masks;
    bool expects_marks; /* -c, without which PAPI has none */
};

static bool has_mask_that_counts(int event)
{
    struct walk mask;
    for (walk_unit_masks(&mask, event); walk_step(&mask);)
        if (PAPI_query_event(mask.code) == PAPI_OK)
            return true;
    return false;
}

/* Asking for its kind only encodes the event, whereas a query would open it. */
static bool lacks_mask(const PAPI_event_info_t *info)
{
    const int code = (int)info->event_code;
    return IS_NATIVE(code) && papillon_event_kind(code) == PAPI_EATTR;
}

/* The information has a count only if the event opened. */
static const char *mark_of_event(const PAPI_event_info_t *info)
{
    if (info->count)
        return "";
    return lacks_mask(info) && has_mask_that_counts((int)info->event_code) ? NEEDS_MASK
                                                                           : UNAVAILABLE;
}

static const char *mark_of_mask(const PAPI_event_info_t *info)
{
    return info->count ? "" : UNAVAILABLE;
}

/* A script that expects no mark takes lines of three words, so for it the mark is a fourth. */
static void print_name(const struct listing *listing, int indent, const char *name,
                       const char *mark)
{
    const char *gap = *mark && !listing->expects_marks ? " " : "";
    const int padding = BOX_INSIDE - indent - (int)strlen(name) - (int)strlen(gap);
    const int least = (int)strlen(mark) + 1;
    printf("|%*s%s%*s%s|\n", indent, "", name, padding > least ? padding : least, mark, gap);
}

static void print_text(const char *text)
{
    enum { ROOM = BOX_INSIDE - TEXT_INDENT };
    while (*(text += strspn(text, " \n"))) {
        size_t length = strcspn(text, "\n");
        if (length > ROOM) {
            const char *space = memrchr(text, ' ', ROOM + 1);
            length = space ? (size_t)(space - text) : ROOM;
        }
        printf("|%*s%-*.*s|\n", TEXT_INDENT, "", ROOM, (int)length, text);
        text += length;
    }
}

static void print_event(const struct listing *listing, const struct walk *event)
{
    print_name(listing, 1, event_shown_name(&event->info), mark_of_event(&event->info));
    print_text(event->info.long_descr);
    if (event->info.units[0])
        printf("|     Units: %-*s|\n", BOX_INSIDE - TEXT_INDENT, event->info.units);
    struct walk mask;
    for (walk_unit_masks(&mask, event->code); !listing->without_masks && walk_next(&mask);) {
        print_name(listing, 5, event_unit_mask(&mask.info), mark_of_mask(&mask.info));
        print_text(mask.info.long_descr);
    }
    classic_print_rule('-', PREAMBLE_WIDTH);
}

static bool is_wanted(const struct listing *listing, struct walk *event)
{
    char brief[PAPI_MAX_STR_LEN];
    const bool is_brief = PAPI_event_code_to_name(event->code, brief) == PAPI_OK;
    if (!is_brief)
        walk_describe(event);
    const char *name = native_shown_name(is_brief ? brief : event->info.symbol);
    return (!listing->included || strcasestr(name, listing->included)) &&
           !(listing->excluded && strcasestr(name, listing->excluded));
}

static int list_component(const struct listing *listing, int component)
{
    classic_print_rule('=', PREAMBLE_WIDTH - 1);
    printf(" Native Events in Component: %s\n", classic_component(component)->name);
    classic_print_rule('=', PREAMBLE_WIDTH - 1);
    int count = 0;
    struct walk event;
    for (walk_natives_of(&event, component); walk_step(&event);) {
        if (!is_wanted(listing, &event))
            continue;
        walk_describe(&event);
        print_event(listing, &event);
        count++;
    }
    return count;
}

static void list(const struct listing *listing)
{
    int count = 0;
    for (int component = 0; component < PAPI_num_components(); component++)
        if (!classic_component(component)->disabled)
            count += list_component(listing, component);
    /* A script would take these lines for marked events. */
    if (isatty(STDOUT_FILENO))
        puts("\n" UNAVAILABLE
             " cannot be counted here, and `papi list NAME` tells why.\n" NEEDS_MASK
             " counts only with one of its unit masks.");
    printf("\nTotal events reported: %d\n", count);
}

static void print_obstacle(const struct walk *event, const char *mark)
{
    if (strcmp(mark, NEEDS_MASK) == 0) {
        printf("%-16s%s\n", "Available:", NEEDS_MASK " Only with one of its unit masks.");
        return;
    }
    /* Where it needs a mask and none counts, the first tells why. */
    int code = event->code;
    char name[PAPI_MAX_STR_LEN] = "";
    if (lacks_mask(&event->info))
        PAPI_enum_event(&code, PAPI_NTV_ENUM_UMASKS);
    PAPI_event_code_to_name(code, name);
    PAPI_query_event(code);
    printf("%-16s" UNAVAILABLE " %s\n", "Available:", cause_without(name));
}

static bool describe(const char *name, bool must_count)
{
    struct walk event;
    walk_to(&event, name);
    printf("%-16s%s\n%-16s%s\n", "Event name:", event_shown_name(&event.info),
           "Description:", event.info.long_descr);
    if (event.info.units[0])
        printf("%-16s%s\n", "Units:", event.info.units);
    const char *mark = mark_of_event(&event.info);
    if (*mark)
        print_obstacle(&event, mark);
    struct walk mask;
    bool is_first = true;
    for (walk_unit_masks(&mask, event.code); IS_NATIVE(event.code) && walk_next(&mask);) {
        if (is_first)
            puts("\nQualifiers:         Name -- Description");
        is_first = false;
        const char *mask_mark = mark_of_mask(&mask.info);
        printf("      Info:   %12s -- %s%s%s\n", event_unit_mask(&mask.info), mask.info.long_descr,
               *mask_mark ? " " : "", mask_mark);
    }
    return !must_count || strcmp(mark, UNAVAILABLE) != 0 ||
           complain("%s cannot be counted here", name);
}

/* PAPI spells this option with one dash, which getopt would take for three letters. */
static void respell_sde_option(int argc, char **argv)
{
    static char long_form[] = "--sde";
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "-sde") == 0)
            argv[i] = long_form;
}

static int run(int argc, char **argv)
{
    static const struct option words[] = {HELP_OPTION,
                                          {"check", no_argument, NULL, 'c'},
                                          {"noqual", no_argument, NULL, NO_QUALIFIERS},
                                          {"noumasks", no_argument, NULL, NO_QUALIFIERS},
                                          {"nogroups", no_argument, NULL, NO_GROUPS},
                                          {"sde", required_argument, NULL, SDE_LIBRARY},
                                          {0}};
    struct listing listing = {0};
    const char *name = NULL, *sde_library = NULL;
    respell_sde_option(argc, argv);
    for (int option; (option = command_option(argc, argv, "ce:i:x:", words)) != -1;) {
        if (option == 'c')
            listing.expects_marks = true;
        else if (option == 'e')
            name = optarg;
        else if (option == 'i')
            listing.included = optarg;
        else if (option == 'x')
            listing.excluded = optarg;
        else if (option == NO_QUALIFIERS)
            listing.without_masks = true;
        else if (option == SDE_LIBRARY)
            sde_library = optarg;
    }
    command_refuse_operands(argc, argv);
    classic_start_library();
    if (sde_library && !sde_hooks_run(sde_library))
        return EXIT_FAILURE;
    preamble_print("Available native events and hardware information.");
    if (name)
        return describe(name, listing.expects_marks) ? EXIT_SUCCESS : EXIT_FAILURE;
    list(&listing);
    return EXIT_SUCCESS;
}

const struct command papi_native_avail = {
    .name = "papi_native_avail",
    .help =
        "Usage: papi_native_avail [-sde LIBRARY] [-i WORD] [-x WORD] [--noqual] | [-c] -e EVENT\n"
        "\n"
        "Lists the native events of each component that works, with their unit masks. It opens\n"
        "each, and marks it <NA> if it cannot be counted, or <MASK> if it needs a unit mask.\n"
        "  -e EVENT      describe one event\n"
        "  -c, --check   put the marks where PAPI does; with -e, exit with 1 on <NA>\n"
        "  -i WORD       show only names that hold WORD, in any letter case\n"
        "  -x WORD       leave out names that hold WORD\n"
        "  --noqual      leave out the unit masks\n"
        "  -sde LIBRARY  load that library, and list its software-defined events too\n"
        "`papi list` tells why an event cannot be counted.\n",
    .run = run,
};
