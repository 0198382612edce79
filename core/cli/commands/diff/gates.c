/* Which events are gates, and with what limits. */
#include <math.h>

#include "cli/commands/diff/comparison.h"
#include "cli/model/figures.h"
#include "cli/support/basics.h"

/* A smaller change of a time is as likely to be an interrupt. */
static const long double least_nanoseconds = 1e6;

/* Small functions, such as the dynamic linker's, change with the lengths of names and paths. */
static const long double least_percent_of_profile = 0.1L;

/* The only time that a profile has is CPU time. */
static size_t quantity_named(const struct job *job, const char *name)
{
    size_t index = job_quantity_named(job, name);
    if (index != WALL_TIME || !job->has_functions)
        return index;
    for (index = FIRST_EVENT; index < job->quantity_count; index++)
        if (descriptor_is_clock(&job->quantities[index].descriptor))
            break;
    return index;
}

static struct pair *pair_named(struct comparison *comparison, const char *name)
{
    for (enum side side = OLD; side < SIDES; side++) {
        const size_t index = quantity_named(comparison->jobs[side], name);
        for (size_t i = 0; i < comparison->pair_count; i++)
            if (comparison->pairs[i].of[side] && comparison->pairs[i].index[side] == index)
                return &comparison->pairs[i];
    }
    return NULL;
}

/* The choice looks at either job, so that an event that one has lost does not pass unnoticed. */
static void choose_steadiest(struct comparison *comparison)
{
    struct pair *instructions = pair_named(comparison, "PAPI_TOT_INS");
    if (instructions) {
        instructions->is_gate = true;
        return;
    }
    for (struct pair *pair = comparison->pairs; pair < comparison->pairs + comparison->pair_count;
         pair++)
        for (enum side side = OLD; side < SIDES; side++)
            pair->is_gate |= pair->of[side] && quantity_is_simulated(pair->of[side]);
    /* That is the time, or a profile's first event. */
    comparison->pairs[0].is_gate |=
        !job_is_simulated(comparison->jobs[OLD]) && !job_is_simulated(comparison->jobs[NEW]);
}

static bool find_pair(struct comparison *comparison, const char *name, struct pair **pair)
{
    return (*pair = pair_named(comparison, name)) ||
           REFUSE("neither job has the event \"%s\"", name);
}

/* The general percentage is for the events that are only named, or else for the steadiest. */
static bool take_percentages(struct comparison *comparison)
{
    const struct setting *percent = &comparison->request->percent;
    for (size_t i = 0; i < comparison->pair_count; i++)
        comparison->pairs[i].percent = percent->general;
    bool names_any = false;
    for (size_t i = 0; i < percent->count; i++)
        names_any |= isnan(percent->by_event[i].value) != 0;
    if (!names_any && !isnan(percent->general))
        choose_steadiest(comparison);
    for (size_t i = 0; i < percent->count; i++) {
        struct pair *pair;
        if (!find_pair(comparison, percent->by_event[i].event, &pair))
            return false;
        pair->is_gate = true;
        if (!isnan(percent->by_event[i].value))
            pair->percent = percent->by_event[i].value;
    }
    return true;
}

static long double default_amount(const struct comparison *comparison, const struct pair *pair)
{
    const long double least =
        descriptor_is_clock(&pair->of[OLD]->descriptor) ? least_nanoseconds : 0;
    if (!compares_functions(comparison) || comparison->request->regions.count > 0)
        return least;
    const long double total =
        figures_of(comparison->jobs[OLD], ROOT_NODE, pair->index[OLD]).inclusive;
    return fmaxl(least, floorl(total * fminl(pair->percent, least_percent_of_profile) / 100));
}

static bool settle_gate(const struct comparison *comparison, struct pair *pair,
                        long double general_amount)
{
    if (pair->obstacle)
        return REFUSE("%s cannot be compared: %s. Run both jobs alike, or choose another event "
                      "with -e",
                      pair->title, pair->obstacle);
    if (isnan(pair->percent))
        return REFUSE("-e names %s, but --fail-above gives it no percentage", pair->title);
    pair->least_amount = isnan(general_amount) ? default_amount(comparison, pair) : general_amount;
    return true;
}

bool comparison_choose_gates(struct comparison *comparison)
{
    const struct setting *amount = &comparison->request->amount;
    if (!take_percentages(comparison))
        return false;
    for (size_t i = 0; i < comparison->pair_count; i++)
        if (comparison->pairs[i].is_gate &&
            !settle_gate(comparison, &comparison->pairs[i], amount->general))
            return false;
    for (size_t i = 0; i < amount->count; i++) {
        struct pair *pair;
        if (!find_pair(comparison, amount->by_event[i].event, &pair))
            return false;
        if (!pair->is_gate)
            return REFUSE("--ignore-below names %s, which is not in the gate", pair->title);
        pair->least_amount = amount->by_event[i].value;
    }
    return true;
}
