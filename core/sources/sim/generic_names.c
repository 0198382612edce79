#include "sources/sim/generic_names.h"

#include <stdio.h>

#include "sources/perf/names/generic.h"
#include "sources/perf/perf_source.h"

static const struct alias {
    const char *generic;
    const char *simulated;
    const char *description;
} aliases[] = {
    {"instructions", "sim::INSTRUCTIONS", "Instructions retired"},
    {"cycles", "sim::CYCLES", "Cycles of the model machine"},
    {"branches", "sim::BRANCHES", "Branches retired"},
    {"branch-misses", "sim::MISPREDICTIONS", "Conditional branches predicted wrongly"},
};
static const struct alias *const aliases_end = aliases + sizeof aliases / sizeof *aliases;

/* Whatever modifiers follow the name. */
static const struct alias *alias_spelled(const char *name)
{
    struct span rest = span_of(name);
    span_skip(&rest, "perf::");
    const struct span spelling = span_cut(&rest, ':');
    char stem[PAPI_MIN_STR_LEN];
    snprintf(stem, sizeof stem, "%.*s", SPAN_ARGUMENTS(spelling));
    struct parsed_event parsed = {0};
    if (generic_parse(stem, &parsed) != PAPI_OK || !generic_name(&parsed.spec, stem))
        return NULL;
    for (const struct alias *alias = aliases; alias < aliases_end; alias++)
        if (text_compare(stem, alias->generic) == 0)
            return alias;
    return NULL;
}

/* The kernel's source reads them, so that the same ones are valid with and without the simulator.
 */
static int check_modifiers(const char *name)
{
    struct source_event event;
    TRY(perf_source.find(&perf_source, name, &event));
    const struct spec spec = ((const struct encoding *)event.encoding)->spec;
    source_event_free(&event);
    if (spec.levels && !(spec.levels & PAPI_DOM_USER))
        return FAIL(PAPI_EINVAL_DOM,
                    "%.200s cannot be counted: the simulator sees user mode only. Leave out the "
                    "modifier, or use :u.",
                    name);
    if (spec.sides)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: the simulator does not see into virtual machines. "
                    "Leave out the modifier mg.",
                    name);
    if (spec.cpu != ANY_CPU)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: the simulator counts threads, not CPUs. Leave out "
                    "the modifier cpu.",
                    name);
    return PAPI_OK;
}

int generic_names_resolve(const char **name)
{
    const struct alias *alias = alias_spelled(*name);
    if (!alias)
        return PAPI_OK;
    if (text_compare(*name, alias->generic) != 0)
        TRY(check_modifiers(*name));
    *name = alias->simulated;
    return PAPI_OK;
}

const char *generic_names_prefer(const char *name)
{
    for (const struct alias *alias = aliases; alias < aliases_end; alias++)
        if (text_compare(name, alias->simulated) == 0)
            return alias->generic;
    return name;
}

int generic_names_list(event_visitor *visit, void *context)
{
    for (const struct alias *alias = aliases; alias < aliases_end; alias++)
        TRY(visit(&(struct listed_event){.name = alias->generic, .description = alias->description},
                  context));
    return PAPI_OK;
}
