/* papi_avail: the presets and the user's events, and whether each can be counted. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/commands/classic/walk.h"

/* An option of this value or above is a PAPI_PRESET_BIT_* times it. */
enum { FILTER = 0x100 };

struct listing {
    bool only_available;
    bool in_detail;
    unsigned classes; /* 0 for all */
    int shown;
    int available;
    int derived;
};

static void print_heading(const struct listing *listing, const char *title)
{
    classic_print_rule('=', PREAMBLE_WIDTH);
    printf("  %s\n", title);
    classic_print_rule('=', PREAMBLE_WIDTH);
    if (listing->in_detail)
        puts("Symbol       Event Code Count   |Short Description|\n |Long Description|\n"
             " |Developer's Notes|\n |Derived|\n |PostFix|\n Native Code[n]: <hex> |name|");
    else
        printf("    Name        Code    %sDeriv Description (Note)\n",
               listing->only_available ? "" : "Avail ");
}

static void print_term(const PAPI_event_info_t *info, unsigned term)
{
    printf(" Native Code[%u]: %#x |%s|\n", term, info->code[term], info->name[term]);
}

static void print_row(const struct listing *listing, const PAPI_event_info_t *info)
{
    if (listing->in_detail) {
        printf("%s\t%#x\t%u\t|%s|\n |%s|\n |%s|\n |%s|\n |%s|\n", info->symbol, info->event_code,
               info->count, info->short_descr, info->long_descr, info->note, event_derivation(info),
               info->postfix);
        for (unsigned i = 0; i < info->count; i++)
            print_term(info, i);
        return;
    }
    printf("%-12s %#x  ", info->symbol, info->event_code);
    if (!listing->only_available)
        printf("%-6s", info->count ? "Yes" : "No");
    printf("%-5s", event_is_derived(info) ? "Yes" : "No");
    event_print_description(info);
}

static void list(struct listing *listing, int mask)
{
    struct walk walk;
    for (walk_events(&walk, mask); walk_next(&walk);) {
        if (walk.code == PAPI_UE_MASK) {
            putchar('\n');
            print_heading(listing, "User Defined Events");
        }
        if ((listing->classes && !(listing->classes & walk.info.event_type)) ||
            (listing->only_available && !walk.info.count))
            continue;
        print_row(listing, &walk.info);
        listing->shown++;
        listing->available += walk.info.count != 0;
        listing->derived += event_is_derived(&walk.info);
    }
}

static void list_all(struct listing *listing)
{
    print_heading(listing, "PAPI Preset Events");
    list(listing, PAPI_PRESET_MASK);
    list(listing, PAPI_UE_MASK);
    classic_print_rule('-', PREAMBLE_WIDTH);
    if (listing->only_available)
        printf("Of %d available events, ", listing->available);
    else
        printf("Of %d possible events, %d are available, of which ", listing->shown,
               listing->available);
    printf("%d %s derived.\n\n", listing->derived, listing->derived == 1 ? "is" : "are");
    if (listing->available == 0 && PAPI_query_event(PAPI_TOT_CYC) != PAPI_OK)
        printf("No events detected!  %s\n\n", papillon_last_error());
}

static void describe_composed(const PAPI_event_info_t *info)
{
    printf("%-30s%u\n", "Number of Native Events:", info->count);
    printf("%-29s|%s|\n", "Short Description:", info->short_descr);
    printf("%-29s|%s|\n", "Long Description:", info->long_descr);
    printf("%-29s|%s|\n", "Developer's Notes:", info->note);
    printf("%-29s|%s|\n", "Derived Type:", event_derivation(info));
    printf("%-29s|%s|\n", "Postfix Processing String:", info->postfix);
    for (unsigned i = 0; i < info->count; i++) {
        PAPI_event_info_t term;
        classic_require(PAPI_get_event_info((int)info->code[i], &term));
        print_term(info, i);
        printf(" Native Event Description: |%s|\n\n", term.long_descr);
    }
}

static void describe_native(const PAPI_event_info_t *info)
{
    printf("%-29s|%s|\n\nUnit Masks:\n", "Description:", info->long_descr);
    struct walk mask;
    for (walk_unit_masks(&mask, (int)info->event_code); walk_next(&mask);)
        printf("%-29s|%s|%s|\n", " Mask Info:", event_unit_mask(&mask.info), mask.info.long_descr);
}

static bool describe(const char *name)
{
    struct walk event;
    walk_to(&event, name);
    printf("%-30s%s\n%-30s%#x\n", "Event name:", event_shown_name(&event.info),
           "Event Code:", event.info.event_code);
    if (IS_NATIVE(event.code))
        describe_native(&event.info);
    else
        describe_composed(&event.info);
    if (set_has_room_for(set_with(NULL, 0), event.code))
        return true;
    if (IS_PRESET(event.code))
        printf("\nPRESET event %s is NOT available on this architecture!\n\n", event.info.symbol);
    return complain("%s", papillon_last_error());
}

static int run(int argc, char **argv)
{
    static const struct option words[] = {
        HELP_OPTION,
        {"avail", no_argument, NULL, 'a'},
        {"check", no_argument, NULL, 'c'},
        {"detail", no_argument, NULL, 'd'},
        {"br", no_argument, NULL, PAPI_PRESET_BIT_BR * FILTER},
        {"cache", no_argument, NULL, PAPI_PRESET_BIT_CACH * FILTER},
        {"cnd", no_argument, NULL, PAPI_PRESET_BIT_CND * FILTER},
        {"fp", no_argument, NULL, PAPI_PRESET_BIT_FP * FILTER},
        {"ins", no_argument, NULL, PAPI_PRESET_BIT_INS * FILTER},
        {"idl", no_argument, NULL, PAPI_PRESET_BIT_IDL * FILTER},
        {"l1", no_argument, NULL, PAPI_PRESET_BIT_L1 * FILTER},
        {"l2", no_argument, NULL, PAPI_PRESET_BIT_L2 * FILTER},
        {"l3", no_argument, NULL, PAPI_PRESET_BIT_L3 * FILTER},
        {"mem", no_argument, NULL, PAPI_PRESET_BIT_MEM * FILTER},
        {"msc", no_argument, NULL, PAPI_PRESET_BIT_MSC * FILTER},
        {"tlb", no_argument, NULL, PAPI_PRESET_BIT_TLB * FILTER},
        {0}};
    struct listing listing = {0};
    const char *name = NULL;
    for (int option; (option = command_option(argc, argv, "acde:", words)) != -1;) {
        if (option >= FILTER)
            listing.classes |= (unsigned)(option / FILTER);
        else if (option == 'e')
            name = optarg;
        else if (option == 'd')
            listing.in_detail = true;
        else
            listing.only_available = true;
    }
    command_refuse_operands(argc, argv);
    classic_start_library();
    preamble_print("Available PAPI preset and user defined events plus hardware information.");
    if (name)
        return describe(name) ? EXIT_SUCCESS : EXIT_FAILURE;
    list_all(&listing);
    return papillon_user_events_problem(0) ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command papi_avail = {
    .name = "papi_avail",
    .help = "Usage: papi_avail [-a] [-d] [--CLASS...] | -e EVENT\n"
            "\n"
            "Lists the presets and user-defined events, and opens each to see whether it counts.\n"
            "  -a, --avail   show only those that do; -c and --check mean the same\n"
            "  -d, --detail  also show what each is made of\n"
            "  -e EVENT      describe one event; the exit status is 1 if it cannot be counted\n"
            "  --CLASS       show only presets of these classes: br, cache, cnd, fp, idl, ins,\n"
            "                l1, l2, l3, mem, msc, tlb\n"
            "A listing's exit status is 1 if PAPI_USER_EVENTS_FILE or PAPI_CSV_EVENT_FILE has a\n"
            "bad row.\n",
    .run = run,
};
