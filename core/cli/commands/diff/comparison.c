#include "cli/commands/diff/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/figures.h"
#include "cli/support/basics.h"

static const char *obstacle_to(const struct comparison *comparison, const struct pair *pair)
{
    if (!pair->of[OLD] || !pair->of[NEW])
        return pair->of[OLD] ? "only the old job has it" : "only the new job has it";
    if (!quantity_has_total(pair->of[OLD]) || !quantity_has_total(pair->of[NEW]))
        return "an instant event has no total";
    const papillon_event_t *before = &pair->of[OLD]->descriptor;
    const papillon_event_t *after = &pair->of[NEW]->descriptor;
    /* A file without descriptors may have an event whose unit the library cannot tell here. */
    const bool have_other_units =
        *before->unit && *after->unit && strcmp(before->unit, after->unit) != 0;
    if (have_other_units || before->scope != after->scope || before->is_level != after->is_level)
        return "the jobs differ on its unit, its scope or its type";
    if (job_is_simulated(comparison->jobs[OLD]) != job_is_simulated(comparison->jobs[NEW]) ||
        quantity_is_simulated(pair->of[OLD]) != quantity_is_simulated(pair->of[NEW]))
        return "one job was simulated, and the other measured";
    return NULL;
}

/* The processes of a host see one count, so their parts of it do not add up. */
static bool can_leave_mpi_out(const struct comparison *comparison, const struct pair *pair)
{
    return !pair->obstacle && pair->of[OLD]->descriptor.scope != PAPILLON_SCOPE_HOST &&
           job_separates_mpi(comparison->jobs[OLD], pair->index[OLD]) &&
           job_separates_mpi(comparison->jobs[NEW], pair->index[NEW]);
}

static void add_pair(struct comparison *comparison, size_t old_index, size_t new_index)
{
    struct pair *pair = &comparison->pairs[comparison->pair_count++];
    *pair = (struct pair){.index = {old_index, new_index}};
    for (enum side side = OLD; side < SIDES; side++) {
        const struct job *job = comparison->jobs[side];
        if (pair->index[side] == job->quantity_count)
            continue;
        pair->of[side] = &job->quantities[pair->index[side]];
        pair->title = quantity_title(job, pair->index[side]);
    }
    pair->obstacle = obstacle_to(comparison, pair);
    pair->is_outside_mpi =
        !comparison->request->includes_mpi && can_leave_mpi_out(comparison, pair);
}

bool comparison_build(struct comparison *comparison)
{
    const struct job *old = comparison->jobs[OLD], *new = comparison->jobs[NEW];
    if (old->has_functions != new->has_functions)
        return REFUSE("only the %s run is a profile, and functions cannot be compared with regions",
                      side_name(old->has_functions ? OLD : NEW));
    if (!old->has_functions)
        add_pair(comparison, WALL_TIME, WALL_TIME);
    for (size_t i = FIRST_EVENT; i < old->quantity_count; i++)
        add_pair(comparison, i, job_quantity_like(new, &old->quantities[i]));
    for (size_t i = FIRST_EVENT; i < new->quantity_count; i++)
        if (job_quantity_like(old, &new->quantities[i]) == old->quantity_count)
            add_pair(comparison, old->quantity_count, i);
    size_t obstacle_count = 0;
    for (size_t i = 0; i < comparison->pair_count; i++)
        obstacle_count += comparison->pairs[i].obstacle != NULL;
    if (obstacle_count == comparison->pair_count)
        return REFUSE("nothing can be compared: %s", obstacle_count
                                                         ? comparison->pairs[0].obstacle
                                                         : "no event has counts in either job");
    return (old->has_functions || comparison_check_coverage(comparison)) &&
           comparison_match_regions(comparison) && comparison_choose_gates(comparison) &&
           comparison_find_troubles(comparison) &&
           (!old->has_functions || comparison_rank_functions(comparison));
}

void comparison_free(struct comparison *comparison)
{
    name_tree_free(&comparison->tree);
    free(comparison->matches);
    texts_free(&comparison->troubles);
}

bool comparison_has(const struct comparison *comparison, enum side side, uint32_t node)
{
    return node == ROOT_NODE || comparison->matches[node].nodes[side];
}

enum count_label pair_label(const struct pair *pair)
{
    return count_label_weaker(pair->of[OLD]->label, pair->of[NEW]->label);
}

/* NAN unless every process that has a count tells its part. */
static long double total_outside_mpi(const struct job *job, uint32_t node, size_t quantity,
                                     const struct figures *whole)
{
    const struct balance work = mpi_figures_of(job, node, quantity).outside;
    if (work.count != whole->over_processes.count)
        return NAN;
    const long double total = work.mean * work.count;
    return job->quantities[quantity].descriptor.is_real ? total : roundl(total);
}

/* A function's number of samples varies by chance, with about its square root. */
static bool exceeds_chance(const struct pair *pair, const long double values[SIDES])
{
    enum { STANDARD_DEVIATIONS = 4 };
    long double variance = 0;
    for (enum side side = OLD; side < SIDES; side++)
        variance += fabsl(values[side]) * fmax(pair->of[side]->per_sample - 1, 0);
    return values[NEW] - values[OLD] > STANDARD_DEVIATIONS * sqrtl(variance);
}

struct change comparison_change(const struct comparison *comparison, const struct pair *pair,
                                uint32_t node)
{
    struct change change = {.values = {NAN, NAN}};
    /* A job is flat only beside one that lacks its nesting, whose sum holds some regions twice. */
    if (node == ROOT_NODE && comparison->jobs[OLD]->is_flat != comparison->jobs[NEW]->is_flat)
        return (struct change){.values = {NAN, NAN}, .share = NAN, .verdict = VERDICT_UNJUDGED};
    for (enum side side = OLD; side < SIDES; side++) {
        if (!comparison_has(comparison, side, node))
            continue;
        const struct job *job = comparison->jobs[side];
        const uint32_t own = comparison->matches[node].nodes[side];
        const struct figures figures = figures_of(job, own, pair->index[side]);
        if (figures.is_partial)
            continue;
        change.values[side] = pair->is_outside_mpi
                                  ? total_outside_mpi(job, own, pair->index[side], &figures)
                                  : figures.inclusive;
        change.is_lower_bound[side] = figures.is_lower_bound;
    }
    const long double old = change.values[OLD], rise = change.values[NEW] - old;
    change.share = rise == 0 ? 0 : rise / fabsl(old);
    if (!comparison_has(comparison, OLD, node) || !comparison_has(comparison, NEW, node))
        change.verdict = VERDICT_UNMATCHED;
    else if (!pair->is_gate || !comparison->matches[node].is_chosen)
        change.verdict = VERDICT_UNJUDGED;
    else if (isnan(rise))
        change.verdict = VERDICT_UNCOUNTED;
    else if (100 * rise > pair->percent * fabsl(old) && rise >= pair->least_amount &&
             (node == ROOT_NODE || exceeds_chance(pair, change.values)))
        change.verdict = VERDICT_REGRESSION;
    else
        change.verdict = VERDICT_FINE;
    return change;
}

size_t comparison_count(const struct comparison *comparison, enum verdict verdict)
{
    size_t count = 0;
    for (const struct pair *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++)
        for (uint32_t node = 0; pair->is_gate && node < comparison->tree.count; node++)
            count += comparison_change(comparison, pair, node).verdict == verdict;
    return count;
}

enum outcome comparison_outcome(const struct comparison *comparison)
{
    if (comparison->troubles.count > 0)
        return OUTCOME_TROUBLE;
    return comparison_count(comparison, VERDICT_REGRESSION) ? OUTCOME_REGRESSION : OUTCOME_PASSED;
}
