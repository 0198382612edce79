#include "cli/commands/stat/plan.h"

#include <stdlib.h>

#include "cli/metrics/lookup.h"
#include "cli/support/basics.h"
#include "cli/ui/event_text.h"

/* Returns NULL, or why it cannot be counted. */
static const char *add_to_set(const struct plan *plan, struct planned_event *event)
{
    PAPI_event_info_t info;
    if (PAPI_event_name_to_code(event->name, &event->code) != PAPI_OK ||
        PAPI_get_event_info(event->code, &info) != PAPI_OK)
        return papillon_last_error();
    const char *objection = plan->following->objection_to(&info);
    if (objection)
        return objection;
    event->slot = (size_t)PAPI_num_events(plan->set);
    if (PAPI_add_event(plan->set, event->code) != PAPI_OK) {
        event->is_for_regions =
            event->descriptor.is_level && PAPI_query_event(event->code) == PAPI_OK;
        return event->is_for_regions
                   ? "it describes one process while that runs, so only regions can show it."
                   : cause_without(info.symbol);
    }
    event->label = descriptor_label(&event->descriptor, count_label_of_event(event->code));
    return NULL;
}

/* Takes any spelling, and prefers one that can be counted. */
static const struct planned_event *find(const struct plan *plan, const char *name)
{
    papillon_event_t wanted;
    descriptor_look_up(&wanted, name);
    const struct planned_event *refused = NULL;
    for (const struct planned_event *event = plan->events; event < plan->events + plan->event_count;
         event++) {
        if (text_compare(event->descriptor.name, wanted.name) != 0)
            continue;
        if (!event->cause)
            return event;
        refused = event;
    }
    return refused;
}

/* Lists the event, with a cause if it cannot be counted. Returns NULL if not even that works. */
static const struct planned_event *add_row(struct plan *plan, const char *name)
{
    if (plan->event_count == STAT_MAX_EVENTS) {
        (void)REFUSE("it counts at most %d events at a time.", STAT_MAX_EVENTS);
        return NULL;
    }
    const struct planned_event *known = find(plan, name);
    struct planned_event *event = &plan->events[plan->event_count++];
    const bool is_synonym = known && !known->cause;
    *event = is_synonym ? *known : (struct planned_event){0};
    event->is_synonym = is_synonym;
    if (!copy_text(&event->name, name))
        return NULL;
    if (is_synonym)
        return event;
    descriptor_look_up(&event->descriptor, name);
    const char *cause = add_to_set(plan, event);
    /* Regions would refuse a second spelling. */
    if (known)
        event->is_for_regions = false;
    return !cause || copy_text(&event->cause, cause) ? event : NULL;
}

static const struct planned_event *find_or_add(struct plan *plan, const char *name)
{
    const struct planned_event *known = find(plan, name);
    return known ? known : add_row(plan, name);
}

/* Takes the refused events from this one on off the list again. */
static void drop_refused(struct plan *plan, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < plan->event_count; i++) {
        if (plan->events[i].cause) {
            free(plan->events[i].name);
            free(plan->events[i].cause);
            plan->events[i] = (struct planned_event){0};
        } else {
            plan->events[kept++] = plan->events[i];
        }
    }
    plan->event_count = kept;
}

/* Stops at the first event that is refused. */
static bool add_choice(struct plan *plan, const struct group_choice *choice, bool *counts)
{
    *counts = true;
    for (size_t i = 0; i < choice->term_count && *counts; i++) {
        const struct planned_event *event = find_or_add(plan, choice->terms[i].name);
        if (!event)
            return false;
        *counts = !event->cause;
    }
    return true;
}

static bool add_first_that_counts(struct plan *plan, const struct group_event *wanted)
{
    const size_t first = plan->event_count;
    bool counts = false;
    for (size_t i = 0; i < wanted->choice_count && !counts; i++) {
        const size_t before = plan->event_count;
        if (!add_choice(plan, &wanted->choices[i], &counts))
            return false;
        /* Where a formula is only a stand-in, the cause that matters is that of the event. */
        if (counts || (i > 0 && wanted->choices[i].formula))
            drop_refused(plan, counts ? first : before);
    }
    /* The metrics that do without it say so. */
    if (wanted->is_optional)
        drop_refused(plan, first);
    return true;
}

static bool add_events_of(struct plan *plan, const struct metric_group *groups)
{
    for (const struct metric_group *group = groups; group; group = group->next)
        for (size_t i = 0; i < group->event_count; i++)
            if (!add_first_that_counts(plan, &group->events[i]))
                return false;
    return true;
}

/* So that the run is not wasted where none of the chosen events can be counted. */
static bool add_fallback(struct plan *plan)
{
    if (!plan->following->fallback_group)
        return REFUSE("none of the events can be simulated. %s: %s", plan->events[0].name,
                      plan->events[0].cause);
    struct metric_group *groups = NULL;
    const bool is_added =
        metric_groups_add(&groups, plan->following->fallback_group) && add_events_of(plan, groups);
    metric_group_free(groups);
    return is_added;
}

static bool add_chosen(struct plan *plan, const struct stat_options *options)
{
    if (!typed_events_check(&options->events))
        return false;
    for (size_t i = 0; i < options->events.count; i++)
        if (!add_row(plan, options->events.names[i]))
            return false;
    for (size_t i = 0; i < options->group_count; i++)
        if (!metric_groups_add(&plan->groups, options->groups[i]))
            return false;
    return plan->groups ? add_events_of(plan, plan->groups)
                        : metric_groups_add_built_in(&plan->groups);
}

static bool add_default(struct plan *plan)
{
    if (!metric_groups_add(&plan->groups, plan->following->default_groups) ||
        !add_events_of(plan, plan->groups))
        return false;
    if (!plan->following->lists_refused_defaults)
        drop_refused(plan, 0);
    return true;
}

static void add_control_event(struct plan *plan)
{
    const char *name = plan->following->control_event;
    const struct planned_event *listed = find(plan, name);
    if (listed && !listed->cause)
        plan->control_slot = (int)listed->slot;
    else if (PAPI_add_named_event(plan->set, name) == PAPI_OK)
        plan->control_slot = PAPI_num_events(plan->set) - 1;
}

bool plan_make(struct plan *plan, const struct stat_options *options)
{
    plan->set = PAPI_NULL;
    plan->control_slot = -1;
    plan->has_chosen_groups = options->group_count;
    plan->has_chosen_events = options->group_count || options->events.count;
    if (PAPI_create_eventset(&plan->set) != PAPI_OK || !plan->following->configure(plan->set) ||
        !(plan->has_chosen_events ? add_chosen(plan, options) : add_default(plan)))
        return false;
    if (PAPI_num_events(plan->set) == 0 && !add_fallback(plan))
        return false;
    add_control_event(plan);
    return true;
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->event_count; i++) {
        free(plan->events[i].name);
        free(plan->events[i].cause);
    }
    metric_group_free(plan->groups);
}

bool plan_shows(const struct plan *plan, struct metric_value value)
{
    return plan->has_chosen_groups || metric_is_possible(value);
}
