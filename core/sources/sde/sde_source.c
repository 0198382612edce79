#include "sources/sde/sde_source.h"

#include <stdio.h>
#include <string.h>

#include "sources/sde/libsde.h"
#include "sources/sde/parts.h"
#include "sources/sde/sde_lease.h"
#include "system/error.h"
#include "system/text.h"

#define PREFIX "sde:::"

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->description, sizeof info->description,
              "Software-defined events, which libraries register through libsde");
    info->num_cntrs = info->num_mpx_cntrs = MAX_COUNTERS / MOST_PARTS;
    info->available_domains = PAPI_DOM_USER;
    info->default_granularity = info->available_granularities = PAPI_GRN_PROC;
}

static int make_event(struct sde_facts facts, struct source_event *event)
{
    struct source_event made = {.kind = PAPILLON_KIND_SOFTWARE,
                                .scope = PAPILLON_SCOPE_PROCESS,
                                .description = facts.description};
    struct sde_encoding encoding = parts_choose(facts.traits, &made);
    struct sde_encoding *parts = malloc(made.part_count * sizeof *parts);
    if (!parts || asprintf(&made.canonical_name, PREFIX "%s", facts.name) < 0) {
        free(parts);
        return FAIL_NO_MEMORY();
    }
    encoding.name = made.canonical_name + strlen(PREFIX);
    for (uint32_t i = 0; i < made.part_count; i++)
        parts[i] = encoding;
    made.encoding = parts;
    *event = made;
    return PAPI_OK;
}

static int find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    struct sde_event *found = libsde_find(name, true);
    const struct sde_facts facts =
        found ? libsde_provider()->describe(found) : (struct sde_facts){0};
    return facts.traits & SDE_REGISTERED ? make_event(facts, event) : SOURCE_UNKNOWN_NAME;
}

static int anticipate(const char *name, struct source_event *event)
{
    const char *separator = strstr(name, "::");
    if (!separator || separator == name || !separator[2])
        return FAIL(PAPI_ENOEVNT,
                    "No event is named \"" PREFIX "%.200s\". Write " PREFIX "LIBRARY::NAME.", name);
    const char *foreign = libsde_foreign_copy();
    if (foreign)
        return FAIL(PAPI_ENOEVNT,
                    PREFIX "%.200s cannot be counted: %.200s is not Papillon's libsde. Put "
                           "Papillon's lib folder first in LD_LIBRARY_PATH, or preload its libsde.",
                    name, foreign);
    return make_event((struct sde_facts){name, "No library has registered this event yet",
                                         libsde_traits(name) & ~(uint32_t)SDE_REGISTERED},
                      event);
}

static int list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    const struct sde_provider *provider = libsde_provider();
    for (struct sde_event *event = NULL; provider && (event = provider->next(event));) {
        const struct sde_facts facts = provider->describe(event);
        char name[PAPI_HUGE_STR_LEN];
        snprintf(name, sizeof name, PREFIX "%s", facts.name);
        if (facts.traits & SDE_REGISTERED)
            TRY(visit(&(struct listed_event){.name = name, .description = facts.description},
                      context));
    }
    return PAPI_OK;
}

static uint64_t count_changes(void)
{
    return libsde_provider() ? libsde_provider()->count_changes() : 0;
}

static int check_write(const struct wanted_counter *counter, int64_t value)
{
    const struct sde_encoding *encoding = counter->encoding;
    const uint32_t traits = libsde_traits(encoding->name);
    if (encoding->kind && (traits ^ encoding->kind) & SDE_REAL)
        return FAIL(PAPI_EINVAL,
                    "%.200s cannot be written: its type has changed since it was added. Remove it "
                    "from the set, and add it again.",
                    counter->label);
    if (traits & SDE_WRITABLE && !parts_can_hold(traits, value))
        return FAIL(PAPI_EINVAL,
                    "%.200s cannot be written: the value is no number, or is beyond 4.8e24. Pass "
                    "the bits of a double.",
                    counter->label);
    return PAPI_OK;
}

static int write_value(const struct wanted_counter *counter, int64_t value)
{
    struct sde_event *event =
        libsde_find(((const struct sde_encoding *)counter->encoding)->name, false);
    if (event)
        libsde_provider()->write(event, value);
    return PAPI_OK;
}

const struct source sde_source = {.name = "sde",
                                  .introduce = introduce,
                                  .find = find,
                                  .list = list,
                                  .check = sde_lease_check,
                                  .acquire = sde_lease_acquire,
                                  .write = write_value,
                                  .check_write = check_write,
                                  .count_changes = count_changes,
                                  .anticipate = anticipate,
                                  .has_periods = true};
