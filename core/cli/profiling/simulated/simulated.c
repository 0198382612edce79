#include "cli/profiling/simulated/simulated.h"

#include "cli/launch/child.h"
#include "cli/launch/scratch.h"
#include "cli/launch/simulable.h"
#include "cli/profiling/simulated/gathering.h"
#include "cli/profiling/simulated/weights.h"
#include "cli/support/basics.h"
#include "cli/ui/event_text.h"

struct terms {
    PAPI_event_info_t info;
    int64_t weights[PAPI_MAX_INFO_TERMS];
};

/* Returns NULL, or why the event cannot be counted. */
static const char *find_terms(const char *name, struct terms *terms)
{
    int code;
    if (PAPI_event_name_to_code(name, &code) != PAPI_OK ||
        PAPI_get_event_info(code, &terms->info) != PAPI_OK)
        return papillon_last_error();
    const char *objection = objection_to_simulating(&terms->info);
    if (objection)
        return objection;
    if (PAPI_query_event(code) != PAPI_OK)
        return cause_without(terms->info.symbol);
    if (!weights_of_event(&terms->info, terms->weights))
        return "it is not a sum of whole multiples of counts, so it cannot be split among "
               "instructions. Profile the events that it is made of.";
    return NULL;
}

bool simulated_check_events(struct address_counts *counts)
{
    counts->is_simulated = true;
    for (size_t i = 0; i < counts->event_count; i++) {
        struct profiled_event *event = &counts->events[i];
        struct terms terms = {0};
        const char *cause = event->cause ? NULL : find_terms(event->name, &terms);
        if (cause && !copy_text(&event->cause, cause))
            return false;
        if (!event->cause)
            event->label = descriptor_label(&event->descriptor,
                                            count_label_of_event((int)terms.info.event_code));
    }
    return true;
}

static bool add_events(struct simulated_profile *profile, const struct address_counts *counts)
{
    for (uint32_t event = 0; event < counts->event_count; event++) {
        if (counts->events[event].cause)
            continue;
        struct terms terms = {0};
        const char *cause = find_terms(counts->events[event].name, &terms);
        if (cause)
            return REFUSE("%.200s cannot be simulated.", counts->events[event].name);
        for (unsigned i = 0; i < terms.info.count; i++)
            if (!simulation_add_term(profile, event, terms.info.name[i], terms.weights[i]))
                return false;
    }
    return true;
}

static bool run(struct address_counts *counts, struct simulated_profile *profile, char **command)
{
    enum { SECONDS_BETWEEN_COLLECTIONS = 1 };
    struct child child;
    if (!child_create(&child, command))
        return false;
    const long long start = PAPI_get_real_nsec();
    counts->run.exec_failure = child_release(&child);
    struct gathering gathering = {.counts = counts};
    bool is_collected = true;
    while (!child_wait(&child, SECONDS_BETWEEN_COLLECTIONS))
        is_collected = is_collected && gathering_collect(&gathering, profile, false);
    counts->run.seconds = (double)(PAPI_get_real_nsec() - start) / 1e9;
    counts->run.status = child_reap(&child, NULL);
    counts->run.has_run = true;
    if (!is_collected || !gathering_collect(&gathering, profile, true))
        return false;
    return counts->site_count || counts->run.exec_failure ||
           REFUSE("the simulator could not start the program.");
}

bool simulated_run(struct address_counts *counts, char **command)
{
    struct simulated_profile *profile = simulation_create_profile();
    char *ledger = profile && add_events(profile, counts) ? scratch_create() : NULL;
    const bool has_run = ledger && simulation_follow_programs(PAPI_NULL, ledger) &&
                         simulation_start_profile(profile) && run(counts, profile, command);
    if (ledger)
        simulation_stop_following();
    scratch_remove(ledger);
    simulation_destroy_profile(profile);
    return has_run;
}
