#include "cli/commands/roofline/region_kernels.h"

#include <math.h>
#include <stdlib.h>

#include "cli/support/basics.h"
#include "cli/ui/display.h"

/* Beginning and ending a region take a good part of a call that is shorter. */
#define SHORTEST_CALL_SECONDS 2e-6
#define NEGLIGIBLE_SHARE 0.02

static bool is_counted(const struct path_totals *path, const struct counting *counting)
{
    for (size_t event = 0; event < counting->event_count; event++)
        if (isnan(path->counts[event]))
            return false;
    return true;
}

bool regions_are_counted(const struct region_totals *counted, const struct counting *counting)
{
    for (size_t node = 1; node < counted->tree.count; node++)
        if (is_counted(&counted->paths[node], counting))
            return true;
    return false;
}

/* Scaled counts need not add up, so a difference of them can be negative. */
static struct work work_in(const double *counts, const struct counting *counting)
{
    struct work work = work_none(counting);
    for (size_t event = 0; event < counting->event_count; event++)
        work_add(&work, counting, event, fmax(0, counts[event]));
    return work;
}

/* One number by which to compare the parts of a region's work. Waiting adds little to it. */
static double amount_of(const double *counts, const struct counting *counting)
{
    const struct work work = work_in(counts, counting);
    return work_flops(&work) + fmax(work.measures[ACCESSES], work.measures[BYTES_BEYOND_L1] / 8);
}

/* Ranks run side by side. Other processes do so as far as their lives exceed the whole run. */
static double processes_at_once(const struct path_totals *timed, double run_seconds)
{
    const double by_lives = ceil(timed->process_seconds / run_seconds - 0.1);
    return fmin(timed->processes, fmax(fmax(1, timed->ranks), by_lives));
}

/*
 * How many threads worked for each one that began the region. The CPU time alone cannot tell, as it
 * includes threads that spin, and falls on a busy machine. The share of the work is too high where
 * the thread that began the region has more than the others.
 */
static double threads_for_each_beginner(const struct path_totals *timed,
                                        const struct path_totals *counted,
                                        const struct counting *counting)
{
    const double all = amount_of(counted->counts, counting);
    const double own = amount_of(counted->counts_of_beginners, counting);
    if (all - own <= 5 * NEGLIGIBLE_SHARE * all)
        return 1;
    const bool only_waits = own < NEGLIGIBLE_SHARE * all * timed->beginners / timed->threads_seen;
    const double most = fmax(1, timed->threads_seen / timed->beginners - only_waits);
    const double estimate =
        fmax(ceil(all / own - 0.1), round(timed->counts[0] / 1e9 / timed->thread_seconds));
    return estimate > 0.7 * most ? most : estimate;
}

static const char *obstacle_to(const struct path_totals *timed, const struct path_totals *counted,
                               const struct counting *counting)
{
    if (timed->calls == 0 || isnan(timed->thread_seconds))
        return "it, or a region inside it, was not ended properly";
    if (!counted)
        return "the second run did not have it";
    if (!is_counted(counted, counting))
        return "not all of its calls were counted";
    if (timed->thread_seconds < NEGLIGIBLE_SHARE * timed->seconds_in_mpi)
        return "nearly all of its time is inside MPI";
    if (amount_of(counted->counts, counting) <
        NEGLIGIBLE_SHARE * amount_of(counted->counts_with_inner, counting))
        return "its work lies in the regions inside it";
    if (timed->thread_seconds < SHORTEST_CALL_SECONDS * (timed->calls + timed->inner_calls))
        return "its calls, or those inside it, are too short to be timed";
    return NULL;
}

static bool add_kernel(struct roofline *roofline, const struct region_totals *all_timed,
                       uint32_t node, const struct path_totals *counted,
                       const struct counting *counting)
{
    const struct path_totals *timed = &all_timed->paths[node];
    const double beginners =
        timed->beginners * processes_at_once(timed, roofline->seconds) / timed->processes;
    struct kernel kernel = {.name = all_timed->tree.nodes[node].name,
                            .path = name_tree_path(&all_timed->tree, node),
                            .calls = timed->calls,
                            .seconds = fmax(0, timed->thread_seconds / beginners),
                            .cpu_seconds = timed->counts[0] / 1e9,
                            .unjudged_because = obstacle_to(timed, counted, counting)};
    kernel.share = kernel.seconds / roofline->seconds;
    if (!kernel.unjudged_because) {
        kernel.work = work_in(counted->counts, counting);
        kernel.threads =
            (uint32_t)lround(beginners * threads_for_each_beginner(timed, counted, counting));
    }
    const bool is_added =
        (kernel.path || REFUSE_NO_MEMORY()) && roofline_add_kernel(roofline, &kernel);
    free(kernel.path);
    return is_added;
}

static bool warn_of_calls(struct roofline *roofline, const char *name, double timed, double counted)
{
    char first[PHRASE_SIZE], second[NUMBER_TEXT_SIZE];
    return texts_add_once(&roofline->warnings,
                          "The two runs differ, so rates may be wrong: the region \"%s\" had %s in "
                          "the first, and %s in the second.",
                          name, format_counted(first, timed, "call", "calls"),
                          format_count(second, counted));
}

/* Sets each node's twin in the other tree, or leaves it 0. */
static void match_paths(const struct name_tree *tree, const struct name_tree *other,
                        uint32_t *twins)
{
    for (size_t node = 1; node < tree->count; node++) {
        const uint32_t parent = tree->nodes[node].parent;
        if (parent == ROOT_NODE || twins[parent])
            twins[node] = name_tree_find(other, twins[parent], tree->nodes[node].name);
    }
}

static bool compare_calls(struct roofline *roofline, const struct region_totals *timed,
                          const struct region_totals *counted, const uint32_t *twins)
{
    for (size_t node = 1; node < timed->tree.count; node++) {
        const double calls = twins[node] ? counted->paths[twins[node]].calls : 0;
        if (calls != timed->paths[node].calls)
            return warn_of_calls(roofline, timed->tree.nodes[node].name, timed->paths[node].calls,
                                 calls);
    }
    return counted->tree.count == timed->tree.count ||
           texts_add_once(&roofline->warnings,
                          "The two runs differ, so rates may be wrong: the second had "
                          "regions that the first had not.");
}

static bool warn_of_gaps(struct roofline *roofline, const struct region_totals *timed,
                         const struct region_totals *counted)
{
    return (!timed->lacks_ranks ||
            texts_add_once(&roofline->warnings,
                           "Some ranks ran on other hosts, or left no regions. The figures "
                           "are those of the ranks on this host.")) &&
           (!timed->lacks_mpi ||
            texts_add_once(&roofline->warnings,
                           "The time inside MPI was not marked, and counts as work.")) &&
           (!counted->lacks_threads ||
            texts_add_once(&roofline->warnings,
                           "Some threads worked outside all regions, and no region could "
                           "count them. --functions covers all threads.")) &&
           (!timed->has_misuse ||
            texts_add_once(&roofline->warnings,
                           "The program begins or ends some regions wrongly. `papi stat` "
                           "names them."));
}

bool region_kernels_add(struct roofline *roofline, const struct region_totals *timed,
                        const struct region_totals *counted, const struct counting *counting)
{
    uint32_t *twins = calloc(timed->tree.count, sizeof *twins);
    if (!twins)
        return REFUSE_NO_MEMORY();
    match_paths(&timed->tree, &counted->tree, twins);
    bool is_added =
        compare_calls(roofline, timed, counted, twins) && warn_of_gaps(roofline, timed, counted);
    for (uint32_t node = 1; is_added && node < timed->tree.count; node++)
        is_added = add_kernel(roofline, timed, node,
                              twins[node] ? &counted->paths[twins[node]] : NULL, counting);
    free(twins);
    return is_added;
}
