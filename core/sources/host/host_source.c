#include "sources/host/host_source.h"

#include <stdio.h>
#include <string.h>

#include "system/error.h"

enum { FOUND = SOURCE_UNKNOWN_NAME + 1 }; /* ends a walk without a failure */

void host_source_introduce(const struct source *self, PAPI_component_info_t *info)
{
    text_copy(info->description, sizeof info->description,
              ((const struct host_source *)self)->description);
    info->num_cntrs = MAX_COUNTERS;
    info->default_granularity = PAPI_GRN_SYS;
    info->available_granularities = PAPI_GRN_THR | PAPI_GRN_PROC | PAPI_GRN_SYS;
    info->attach = info->inherit = info->cpu = 1;
    info->attach_must_ptrace = 0;
}

/* A file that a shortage kept from being read must not pass for one that is missing. */
static int walk_through(const struct source *self, struct host_walk *walk)
{
    const unsigned mark = error_shortage_mark();
    return error_unless_shortage(mark, ((const struct host_source *)self)->walk(walk));
}

struct finding {
    struct host_walk walk;
    const struct source *source;
    struct source_event event;
};

static int encode(struct host_walk *walk, const struct host_event *event)
{
    struct finding *finding = (struct finding *)walk;
    struct host_counter *encoding = malloc(sizeof *encoding);
    char *canonical_name;
    if (!encoding || asprintf(&canonical_name, "%s:::%s", finding->source->name,
                              event->short_name ? event->short_name : event->name) < 0) {
        free(encoding);
        return FAIL_NO_MEMORY();
    }
    *encoding = event->counter;
    finding->event = (struct source_event){.encoding = encoding,
                                           .canonical_name = canonical_name,
                                           .part_count = 1,
                                           .part_size = sizeof *encoding,
                                           .is_level = host_counter_is_level(encoding),
                                           .is_estimate = event->is_estimate,
                                           .is_writable = event->is_writable,
                                           .kind = PAPILLON_KIND_SOFTWARE,
                                           .scope = PAPILLON_SCOPE_HOST,
                                           .description = event->description};
    text_copy(finding->event.units, sizeof finding->event.units, event->units);
    return FOUND;
}

int host_source_find(const struct source *self, const char *name, struct source_event *event)
{
    if (!((const struct host_source *)self)->has_shape(span_of(name)))
        return SOURCE_UNKNOWN_NAME;
    struct finding finding = {.walk = {name, encode}, .source = self};
    const int result = walk_through(self, &finding.walk);
    if (result == FOUND) {
        *event = finding.event;
        return PAPI_OK;
    }
    source_event_free(&finding.event);
    return result == PAPI_OK ? SOURCE_UNKNOWN_NAME : result;
}

struct listing {
    struct host_walk walk;
    const struct source *source;
    event_visitor *visit;
    void *context;
    struct host_event first; /* the first measurement that counts, or else the first of all */
};

static int check_event(const struct source *source, const struct host_event *event)
{
    struct wanted_counter counter = {
        .source = source, .encoding = &event->counter, .label = event->name};
    return source->check(&(struct request){.counters = &counter, .count = 1}, 0);
}

static int choose_first(struct host_walk *walk, const struct host_event *event)
{
    struct listing *listing = (struct listing *)walk;
    if (event->is_setting)
        return PAPI_OK;
    error_mute();
    const bool counts = check_event(listing->source, event) == PAPI_OK;
    error_unmute();
    if (counts || !listing->first.name[0])
        listing->first = *event;
    return counts ? FOUND : PAPI_OK;
}

static int show(const struct listing *listing, const struct host_event *event)
{
    char name[PAPI_2MAX_STR_LEN];
    snprintf(name, sizeof name, "%s:::%s", listing->source->name, event->name);
    return listing->visit(&(struct listed_event){.name = name, .description = event->description},
                          listing->context);
}

static int show_unless_first(struct host_walk *walk, const struct host_event *event)
{
    const struct listing *listing = (const struct listing *)walk;
    return strcmp(event->name, listing->first.name) == 0 ? PAPI_OK : show(listing, event);
}

/*
 * A component is judged by its first event, so one that counts goes first. The others are not
 * tried, since reading a sensor or a port can take long.
 */
int host_source_list(const struct source *self, event_visitor *visit, void *context)
{
    struct listing listing = {
        .walk.take = choose_first, .source = self, .visit = visit, .context = context};
    const int result = walk_through(self, &listing.walk);
    if (result != FOUND) {
        TRY(result);
        if (!listing.first.name[0])
            return FAIL(PAPI_ENOSUPP, "%s", ((const struct host_source *)self)->if_no_events);
        TRY(check_event(self, &listing.first));
    }
    TRY(show(&listing, &listing.first));
    listing.walk.take = show_unless_first;
    return walk_through(self, &listing.walk);
}
