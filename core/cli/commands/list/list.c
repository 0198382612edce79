/* papi list: what can be counted here, and why the rest cannot. */
#include <papillon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/list/unavailable.h"
#include "cli/ui/command.h"
#include "cli/ui/event_text.h"
#include "cli/ui/table.h"

struct listing {
    const char *word; /* that a name or description must hold, or NULL */
    bool in_full;
    const char *pending_heading;
    size_t available;
    struct unavailable *unavailable;
    bool out_of_memory;
};

/* Leaves the row where its description begins. */
static struct row begin_row(const char *name, const char *kind)
{
    struct row row = {.stream = stdout};
    row_put(&row, (struct column){.gap = 2, .width = 26, .excess = EXCESS_ENDS_LINE}, name);
    row_put(&row, (struct column){.gap = 1, .width = 11}, kind);
    row_skip(&row, 1);
    return row;
}

static void print_text(const char *name, const char *kind, const char *text)
{
    struct row row = begin_row(name, kind);
    row_end_wrapped(&row, text, LONG_WORDS_STAY_WHOLE);
}

static void print_term(const char *lead, const char *term)
{
    struct row row = begin_row("", "");
    row_put(&row, (struct column){0}, lead);
    row_put(&row, (struct column){.gap = 1}, term);
    row_end(&row);
}

static void print_terms(const PAPI_event_info_t *info)
{
    const bool has_postfix = info->postfix[0];
    const char *sign = strcmp(info->derived, "DERIVED_SUB") == 0 ? "-" : "+";
    for (unsigned i = 0; i < info->count; i++) {
        char variable[sizeof "N4294967295 ="];
        snprintf(variable, sizeof variable, "N%u =", i);
        print_term(has_postfix ? variable : i == 0 ? "=" : sign, info->name[i]);
    }
    if (has_postfix)
        print_term("=", info->postfix);
}

static void print_event(struct listing *listing, const PAPI_event_info_t *info, const char *remark)
{
    if (listing->pending_heading)
        printf("%s%s\n", listing->available ? "\n" : "", listing->pending_heading);
    listing->pending_heading = NULL;
    listing->available++;

    char description[sizeof info->long_descr + sizeof info->units + sizeof " ()"];
    snprintf(description, sizeof description, info->units[0] ? "%s (%s)" : "%s%s", info->long_descr,
             info->units);
    print_text(info->symbol, remark ? remark : kind_name((int)info->event_code), description);
    if (info->note[0])
        print_text("", "", info->note);
    if (listing->in_full && !IS_NATIVE((int)info->event_code))
        print_terms(info);
}

static bool is_wanted(const struct listing *listing, const PAPI_event_info_t *info)
{
    return !listing->word || strcasestr(info->symbol, listing->word) ||
           strcasestr(info->long_descr, listing->word);
}

static void show(struct listing *listing, const PAPI_event_info_t *info)
{
    if (PAPI_query_event((int)info->event_code) == PAPI_OK)
        print_event(listing, info, NULL);
    else if (!unavailable_add(&listing->unavailable, info->symbol, cause_without(info->symbol)))
        listing->out_of_memory = true;
}

static void show_if_wanted(struct listing *listing, int code)
{
    PAPI_event_info_t info;
    if (PAPI_get_event_info(code, &info) == PAPI_OK && is_wanted(listing, &info))
        show(listing, &info);
}

static void show_with_unit_masks(struct listing *listing, int code)
{
    int mask = code;
    if (PAPI_enum_event(&mask, PAPI_NTV_ENUM_UMASKS) != PAPI_OK ||
        PAPI_query_event(code) != PAPI_EATTR) {
        show_if_wanted(listing, code);
    } else if (!listing->in_full) {
        /* It cannot count without a mask, so the first one speaks for it. */
        PAPI_event_info_t info;
        if (PAPI_query_event(mask) != PAPI_OK)
            show_if_wanted(listing, mask);
        else if (PAPI_get_event_info(code, &info) == PAPI_OK)
            print_event(listing, &info, "needs mask");
    }
    for (mask = code; listing->in_full && PAPI_enum_event(&mask, PAPI_NTV_ENUM_UMASKS) == PAPI_OK;)
        show_if_wanted(listing, mask);
}

static void show_all(struct listing *listing, const char *heading, int code, int component)
{
    listing->pending_heading = heading;
    for (int step = PAPI_ENUM_FIRST; PAPI_enum_cmp_event(&code, step, component) == PAPI_OK;
         step = PAPI_ENUM_EVENTS) {
        if (!IS_NATIVE(code))
            show_if_wanted(listing, code);
        else
            show_with_unit_masks(listing, code);
    }
}

/* One that cannot even list its events stands for them, with its reason. */
static void show_component(struct listing *listing, int index)
{
    int code = PAPI_NATIVE_MASK;
    if (PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, index) == PAPI_OK) {
        show_all(listing, listing->pending_heading, PAPI_NATIVE_MASK, index);
        return;
    }
    const PAPI_component_info_t *component = PAPI_get_component_info(index);
    if (!component || !component->disabled)
        return;
    char events[sizeof component->name + sizeof ":::*"];
    snprintf(events, sizeof events, "%s:::*", component->name);
    if ((!listing->word || strcasestr(events, listing->word)) &&
        !unavailable_add(&listing->unavailable, events, component->disabled_reason))
        listing->out_of_memory = true;
}

static void show_every_kind(struct listing *listing)
{
    show_all(listing, "Presets", PAPI_PRESET_MASK, CPU_COMPONENT);
    show_all(listing, "User-defined events", PAPI_UE_MASK, CPU_COMPONENT);
    listing->pending_heading = "Native events";
    /* The name of a native tells its component, so all stand under one heading. */
    for (int component = 0; component < PAPI_num_components(); component++)
        show_component(listing, component);
}

/* For names that no listing holds, such as raw codes, breakpoints and names with modifiers. */
static bool show_by_name(struct listing *listing)
{
    int code;
    PAPI_event_info_t info;
    if (PAPI_event_name_to_code(listing->word, &code) != PAPI_OK ||
        PAPI_get_event_info(code, &info) != PAPI_OK)
        return complain("%s", papillon_last_error());
    if (IS_PRESET(code))
        listing->pending_heading = "Presets";
    show(listing, &info);
    return true;
}

static int run(int argc, char **argv)
{
    static const struct option words[] = {{"all", no_argument, NULL, 'a'}, HELP_OPTION, {0}};
    struct listing listing = {0};
    while (command_option(argc, argv, "a", words) != -1)
        listing.in_full = true;
    listing.word = optind < argc ? argv[optind++] : NULL;
    command_refuse_operands(argc, argv);
    listing.in_full = listing.in_full || listing.word;
    if (!command_initialise_library())
        return EXIT_FAILURE;

    show_every_kind(&listing);
    if (listing.word && !listing.available && !listing.unavailable && !show_by_name(&listing))
        return EXIT_FAILURE;

    if (listing.unavailable)
        printf("%sNot available\n", listing.available ? "\n" : "");
    unavailable_print(listing.unavailable, listing.in_full);
    unavailable_free(listing.unavailable);
    if (papillon_pmu_warning()) {
        putchar('\n');
        print_labelled("Wrong PMU: ", papillon_pmu_warning());
    }
    if (!listing.in_full)
        puts("\nAlso: rCODE, PMU/TERMS/ and mem:ADDRESS:w. `papi list --all` shows every name.");
    if (listing.out_of_memory)
        complain("out of memory, so the list is incomplete");
    return listing.available && !listing.out_of_memory ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command list_command = {
    .name = "list",
    .summary = "show what can be counted here, and why the rest cannot",
    .help = "Usage: papi list [--all] [WORD]\n"
            "\n"
            "Opens each event to see whether it gets a counter here.\n"
            "  -a, --all  also show unit masks, what presets are made of, and every refused name\n"
            "  WORD       show in full the events with WORD in their name or description, or else\n"
            "             the event named WORD\n"
            "The exit status is 1 if nothing shown can be counted.\n"
            "\n"
            "Examples:\n"
            "  papi list branch\n"
            "  papi list PAPI_FP_OPS\n"
            "  papi list cycles:k\n",
    .run = run,
};
