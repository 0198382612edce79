/* papi_component_avail: the components, and the PMUs that each knows here. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/ui/display.h"
#include "cli/ui/event_text.h"

enum { INDENT = 32 };

static void print_name(const PAPI_component_info_t *component)
{
    printf("Name:   %-23s %s\n", component->name, component->description);
}

/*
 * A reason can quote a path of the user's. If it shows "cuda", cyPAPI's build takes that for a
 * component.
 */
static void print_reason(const char *state, const char *reason)
{
    printf("   \\-> %s: ", state);
    display_text(stdout, strcasestr(reason, "cuda") ? "`papi doctor` gives the reason." : reason);
    putchar('\n');
}

static void print_compiled(const PAPI_component_info_t *component, bool in_detail)
{
    print_name(component);
    if (component->disabled)
        print_reason("Disabled", component->disabled_reason);
    else if (component->partially_disabled)
        print_reason("Partially disabled", component->partially_disabled_reason);
    else if (component->CmpIdx == CPU_COMPONENT && component->num_cntrs == 0 &&
             PAPI_query_named_event("cycles") != PAPI_OK)
        print_reason("No hardware counters", papillon_last_error());
    if (in_detail)
        printf("%*sVersion:\t\t\t%s\n%*sNumber of native events:\t%d\n"
               "%*sNumber of preset events:\t%d\n\n",
               INDENT, "", component->version, INDENT, "", component->num_native_events, INDENT, "",
               component->num_preset_events);
}

static void print_active(const PAPI_component_info_t *component, bool in_detail)
{
    print_name(component);
    printf("%*sNative: %d, Preset: %d, Counters: %d\n", INDENT, "", component->num_native_events,
           component->num_preset_events, component->num_cntrs);
    if (component->pmu_names[0]) {
        printf("%*sPMUs supported: ", INDENT, "");
        for (int i = 0; i < PAPI_PMU_MAX && component->pmu_names[i]; i++)
            printf("%s%s", i ? ", " : "", component->pmu_names[i]);
        putchar('\n');
    }
    if (in_detail)
        printf("\n%*sVersion:\t\t\t%s\n%*sFast counter read:\t\t%d\n", INDENT, "",
               component->version, INDENT, "", component->fast_counter_read);
    putchar('\n');
}

static int run(int argc, char **argv)
{
    bool in_detail = false;
    while (command_option(argc, argv, "d", NULL) != -1)
        in_detail = true;
    command_refuse_operands(argc, argv);
    classic_start_library();
    preamble_print("Available components and hardware information.");

    puts("Compiled-in components:");
    for (int i = 0; i < PAPI_num_components(); i++)
        print_compiled(classic_component(i), in_detail);
    puts("\nActive components:");
    for (int i = 0; i < PAPI_num_components(); i++)
        if (!classic_component(i)->disabled)
            print_active(classic_component(i), in_detail);
    putchar('\n');
    classic_print_rule('-', PREAMBLE_WIDTH);
    return EXIT_SUCCESS;
}

const struct command papi_component_avail = {
    .name = "papi_component_avail",
    .help = "Usage: papi_component_avail [-d]\n"
            "\n"
            "Shows the components, how many events and counters each has, and its PMUs. One that\n"
            "cannot work here is shown as disabled, with its reason.\n"
            "  -d  also show their versions, and whether they read counters without a system call\n"
            "`papi doctor` tells more of what works here.\n",
    .run = run,
};
