/* What the parsers of the several spellings have in common. */
#ifndef SOURCES_PERF_NAMES_PARSER_H
#define SOURCES_PERF_NAMES_PARSER_H

#include "sources/perf/spec.h"
#include "system/error.h"
#include "system/text.h"

struct unit {
    double scale; /* by which a count is multiplied, or 0 */
    char name[UNITS_SIZE];
};

struct parsed_event {
    struct spec spec; /* its family is decided afterwards, from its type */
    /* The same event on further PMUs, whose counts add to the first. From malloc. */
    struct spec *siblings;
    uint32_t sibling_count;
    /* From malloc, without modes or a CPU. NULL for an event that its spec names. */
    char *canonical_stem;
    const char *name_on_one_kind; /* of core, for a message; or NULL */
    const char *description;
    struct unit unit;
    bool names_its_pmu;
};

/* Returns SOURCE_UNKNOWN_NAME to let the next parser try. */
typedef int name_parser(const char *name, struct parsed_event *event);

/* Returns NULL if memory is short. */
static inline struct spec *parsed_event_add_sibling(struct parsed_event *event)
{
    struct spec *grown = realloc(event->siblings, (event->sibling_count + 1) * sizeof *grown);
    if (!grown)
        return NULL;
    event->siblings = grown;
    return &grown[event->sibling_count++];
}

#endif
