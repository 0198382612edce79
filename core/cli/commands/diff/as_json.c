/* A comparison as JSON, with the keys of docs/diff.md. */
#include <math.h>
#include <stdlib.h>

#include "cli/commands/diff/comparison.h"
#include "cli/ui/json_values.h"

enum { JSON_FORMAT = 1 };

static const char *pmu_warning_of(const struct job *job)
{
    for (size_t i = 0; i < job->note_count; i++)
        if (job->notes[i].kind == NOTE_FOREIGN_PMU)
            return job->notes[i].text;
    return NULL;
}

static json_t *job_as_json(const struct job *job)
{
    if (!job)
        return json_null();
    const struct census census = job->has_functions
                                     ? job->census
                                     : (struct census){.process_count = job->process_count,
                                                       .thread_count = job->thread_count};
    return json_pack("{so so so sI sI so}", "id", text_as_json(job->id), "command",
                     text_as_json(job->command), "started", text_as_json(job->started),
                     "process_count", (json_int_t)census.process_count, "thread_count",
                     (json_int_t)census.thread_count, "pmu_warning",
                     text_as_json(pmu_warning_of(job)));
}

static const struct quantity *quantity_of(const struct pair *pair)
{
    return pair->of[NEW] ? pair->of[NEW] : pair->of[OLD];
}

static const char *label_of(const struct pair *pair)
{
    if (pair->obstacle)
        return quantity_label(quantity_of(pair));
    const bool is_old_weaker =
        pair->of[NEW]->label != pair_label(pair) ||
        (pair->of[OLD]->label == pair_label(pair) && pair->of[OLD]->lacks_label);
    return quantity_label(pair->of[is_old_weaker ? OLD : NEW]);
}

static json_t *pair_as_json(const struct pair *pair)
{
    return json_pack("{so ss so sb so so so}", "name", text_as_json(quantity_of(pair)->name),
                     "label", label_of(pair), "unit",
                     text_as_json(quantity_of(pair)->descriptor.unit), "outside_mpi",
                     pair->is_outside_mpi, "left_out", text_as_json(pair->obstacle),
                     "fail_above_percent", real_as_json(pair->is_gate ? pair->percent : NAN),
                     "ignore_below", real_as_json(pair->is_gate ? pair->least_amount : NAN));
}

static json_t *total_as_json(const struct pair *pair, const struct change *change, enum side side)
{
    return pair->of[side]->descriptor.is_real ? real_as_json(change->values[side])
                                              : count_as_json(change->values[side]);
}

static json_t *change_as_json(const struct pair *pair, const struct change *change)
{
    static const char *const verdicts[] = {[VERDICT_UNJUDGED] = NULL,
                                           [VERDICT_FINE] = "passed",
                                           [VERDICT_REGRESSION] = "regression",
                                           [VERDICT_UNCOUNTED] = "uncounted",
                                           [VERDICT_UNMATCHED] = "unmatched"};
    return json_pack("{so so so sb so}", "old", total_as_json(pair, change, OLD), "new",
                     total_as_json(pair, change, NEW), "change", real_as_json(change->share),
                     "lower_bound", change->is_lower_bound[OLD] || change->is_lower_bound[NEW],
                     "verdict", text_as_json(verdicts[change->verdict]));
}

static json_t *calls_as_json(const struct comparison *comparison, enum side side, uint32_t node)
{
    const uint32_t own = comparison->matches[node].nodes[side];
    return own && !compares_functions(comparison)
               ? count_as_json(comparison->jobs[side]->regions[own].calls)
               : json_null();
}

/* Null for the root. */
static json_t *path_as_json(const struct comparison *comparison, uint32_t node)
{
    if (node == ROOT_NODE)
        return json_null();
    char *path = name_tree_path(&comparison->tree, node);
    json_t *text = path ? json_string(path) : NULL;
    free(path);
    return text;
}

/* Also adds its regressions to their list. */
static json_t *values_as_json(const struct comparison *comparison, uint32_t node,
                              json_t **regressions)
{
    json_t *values = json_object();
    for (const struct pair *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        if (pair->obstacle)
            continue;
        const struct change change = comparison_change(comparison, pair, node);
        put(&values, quantity_of(pair)->name, change_as_json(pair, &change));
        if (change.verdict != VERDICT_REGRESSION)
            continue;
        json_t *regression = change_as_json(pair, &change);
        put(&regression, "path", path_as_json(comparison, node));
        put(&regression, "event", text_as_json(quantity_of(pair)->name));
        append(regressions, regression);
    }
    return values;
}

static json_t *regions_as_json(const struct comparison *comparison, json_t **regressions)
{
    json_t *regions = json_array();
    for (uint32_t node = ROOT_NODE;
         comparison->pair_count && (node = name_tree_next(&comparison->tree, node));)
        append(&regions, json_pack("{ss so s{so so} so}", "name", comparison->tree.nodes[node].name,
                                   "path", path_as_json(comparison, node), "calls", "old",
                                   calls_as_json(comparison, OLD, node), "new",
                                   calls_as_json(comparison, NEW, node), "values",
                                   values_as_json(comparison, node, regressions)));
    return regions;
}

static const char *result_of(const struct comparison *comparison)
{
    switch (comparison_outcome(comparison)) {
    case OUTCOME_TROUBLE:
        return "trouble";
    case OUTCOME_REGRESSION:
        return "regression";
    default:
        return request_has_gate(comparison->request) ? "passed" : "compared";
    }
}

bool comparison_write_json(FILE *stream, const struct comparison *comparison)
{
    json_t *troubles = json_array(), *events = json_array(), *regressions = json_array();
    for (size_t i = 0; i < comparison->troubles.count; i++)
        append(&troubles, text_as_json(comparison->troubles.list[i]));
    for (size_t i = 0; i < comparison->pair_count; i++)
        append(&events, pair_as_json(&comparison->pairs[i]));
    json_t *total = values_as_json(comparison, ROOT_NODE, &regressions);
    json_t *regions = regions_as_json(comparison, &regressions);
    return print_json(
        stream,
        json_pack("{si sb ss si so so so so so so so}", "format", JSON_FORMAT, "profiles",
                  compares_functions(comparison), "result", result_of(comparison), "status",
                  (int)comparison_outcome(comparison), "troubles", troubles, "regressions",
                  regressions, "old", job_as_json(comparison->jobs[OLD]), "new",
                  job_as_json(comparison->jobs[NEW]), "events", events, "all_regions", total,
                  "regions", regions),
        JSON_INDENT(2) | JSON_REAL_PRECISION(15));
}
